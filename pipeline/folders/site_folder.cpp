#include "pipeline/folders/site_folder.hpp"

#include <fmt/core.h>

#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "export/archive/pmtiles_writer.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Lists the manifest's tiles as ours, in case the list of files was damaged. Returns the manifest if it is
/// valid.
std::optional<Manifest> adopt_tiles_of_manifest(SiteFiles& files) {
  std::optional<Manifest> manifest = manifest_if_valid(files.folder());
  if (manifest && manifest->is_archived) {
    files.adopt(Manifest::archive_name);
  } else if (manifest) {
    for (const TileAddress tile : manifest->tiles()) files.adopt(manifest->path_of(tile));
  }
  return manifest;
}

std::vector<WorldRect> finest_ground(const Manifest& site) {
  std::vector<WorldRect> ground;
  for (const TileAddress tile : site.tiles()) {
    if (site.lod_of(tile) == 0) ground.push_back(site.ground_of(tile));
  }
  return ground;
}

/// A few pixels of `grid` around the middle of some ground.
WorldRect middle_of(const WorldRect& ground, const TileGrid& grid) {
  const Metres reach{grid.metres_per_pixel()};
  const WorldPoint middle{(ground.west + ground.east) / 2.0, (ground.south + ground.north) / 2.0};
  return {middle.x - reach, middle.z - reach, middle.x + reach, middle.z + reach};
}

/// The journal's slot that lets a work folder recognise its site after both the list and the manifest were
/// deleted.
Digest published_slot() { return key_of("published"); }
Digest key_for(const fs::path& site) { return key_of(to_text(real_path(site))); }

}  // namespace

SiteFolder::SiteFolder(const fs::path& path, Journal& journal, const std::optional<Shard>& shard)
    : lock_kind_(shard ? FolderLock::Kind::shared : FolderLock::Kind::exclusive),
      lock_(is_present(path) ? std::optional(lock_folder(path, lock_kind_)) : std::nullopt),
      journal_(journal),
      files_(path, journal, shard ? shard->name() : ""),
      earlier_(adopt_tiles_of_manifest(files_)) {}

void SiteFolder::refuse_to_overwrite(const fs::path& source) const {
  std::vector<std::string> names = TileLayout::folders();
  names.emplace_back(Manifest::archive_name);
  for (const std::string& folder : names) {
    if (is_same_file(source, files_.folder() / folder)) {
      throw Error(source, "is the source, and also where the site's own tiles go",
                  "Choose another folder for the site");
    }
  }
}

void SiteFolder::refuse_foreign_tiles(const std::set<TileIndex>& tiles, const TileLayout& layout,
                                      TileFormat format) const {
  if (!lock_ || earlier_ || !files_.lists_nothing() || is_known_to_journal()) {
    return;
  }
  refuse_if_there(manifest_name);
  for (const TileIndex tile : tiles) refuse_if_there(layout.path_of({0, tile}, extension_of(format)));
}

void SiteFolder::refuse_foreign_archive() const {
  if (!earlier_ && files_.lists_nothing()) refuse_if_there(manifest_name);
  if (!files_.is_listed(Manifest::archive_name)) refuse_if_there(Manifest::archive_name);
}

void SiteFolder::refuse_if_there(const fs::path& name) const {
  if (status_of(files_.folder() / name).value_or(FileStatus{}).size == 0) return;
  throw Error(files_.folder() / name, "was not written by tilewright for this site, and would be replaced",
              "Move it away, or choose another folder for the site");
}

bool is_published_from(Journal& journal, const fs::path& folder) {
  return journal.recall(published_slot(), key_for(folder)).has_value();
}

bool SiteFolder::is_known_to_journal() const { return is_published_from(journal_, files_.folder()); }

void SiteFolder::refuse_to_lose_tiles(const TileGrid& grid, const std::set<TileIndex>& available) const {
  if (!earlier_) return;
  const std::vector<WorldRect> shown = finest_ground(*earlier_);
  const auto lost = std::ranges::count_if(shown, [&](const WorldRect& ground) {
    return std::ranges::none_of(grid.tiles_over(middle_of(ground, grid)).tiles(),
                                [&](TileIndex tile) { return available.contains(tile); });
  });
  // On another grid, the same pictures may only have been moved or scaled, and then keep most of their
  // pixels.
  constexpr double least_pixel_share = 0.9;
  const auto pixels = [](std::size_t tiles, const TileGrid& of) {
    return static_cast<double>(tiles) * of.tile_size * of.tile_size;
  };
  const bool is_same_grid = grid.step == earlier_->grid.step && grid.origin == earlier_->grid.origin;
  if (lost == 0 || (!is_same_grid && (available.size() >= shown.size() ||
                                      pixels(available.size(), grid) >=
                                          least_pixel_share * pixels(shown.size(), earlier_->grid))))
    return;
  throw Error(files_.folder(),
              fmt::format("has {} that this source cannot make again, and its own work folder is not here",
                          counted(static_cast<std::size_t>(lost), "LOD 0 tile")),
              "Nothing was changed. Give the --work folder that made the site, or build into another. To "
              "remove those tiles, add --prune");
}

void SiteFolder::warn_of_shrinking(const Manifest& next, bool is_dry_run, Reporter& reporter) const {
  constexpr double large_part = 0.25;  // Of the ground. Losing less is an ordinary update.
  if (!earlier_) return;
  const auto area_of = [](const Manifest& site) {
    double area = 0;
    for (const WorldRect& tile : finest_ground(site)) {
      if (const std::optional<WorldRect> shown = tile.overlap(site.bounds))
        area += (shown->east - shown->west).value * (shown->north - shown->south).value;
    }
    return area;
  };
  const double lost = 1 - area_of(next) / area_of(*earlier_);
  if (!(lost >= large_part)) return;
  reporter.warn(
      fmt::format("this run {} {:.0f}% of the ground that {} showed. --region, --map, --skip-sea and --prune "
                  "each leave ground out",
                  is_dry_run ? "would remove" : "removes", 100 * lost, to_text(files_.folder())));
}

void SiteFolder::start_writing() {
  if (!lock_) lock_ = lock_folder(files_.folder(), lock_kind_);
  journal_.record(published_slot(), key_for(files_.folder()), "yes");
}

void SiteFolder::unpack(TileFormat format, const Run& run) {
  if (lock_kind_ == FolderLock::Kind::shared || !earlier_ || !earlier_->is_archived ||
      earlier_->format != extension_of(format))
    return;
  try {
    const PublishedTiles archive(files_, *earlier_);
    const std::vector<TileAddress> tiles = earlier_->tiles();
    parallel_for(tiles.size(), run.jobs, [&](std::size_t i) {
      const std::string name = earlier_->path_of(tiles[i]);
      if (files_.is_listed(name)) return;  // A tile from a shard or a killed run is newer than the archive's.
      if (const std::optional<Bytes> file = archive.find(tiles[i])) files_.restore(name, *file);
    });
  } catch (const InputError&) {
    run.reporter.note("The site's archive is damaged, so its tiles are encoded again");
  }
}

void SiteFolder::copy_tiles_of(const SiteFolder& other) {
  const fs::path& from = other.files_.folder();
  for (const std::string& name : other.files_.listed(TileLayout::folders())) {
    if (status_of(from / name)) files_.restore(name, read_file(from / name, limits::picture_file_bytes));
  }
  const fs::path archive = from / Manifest::archive_name;
  if (!status_of(archive) || !other.files_.is_listed(Manifest::archive_name)) return;
  files_.put_streamed(Manifest::archive_name, [&](StagedFile& file) {
    file.append_file(archive);
    return digest_of_file(archive);
  });
}

Manifest SiteFolder::pack(const PublishedTiles& tiles, const Credits& credits, const Run& run) {
  TileSet set(tiles, credits, run.reporter);
  files_.put_streamed(Manifest::archive_name,
                      [&](StagedFile& file) { return write_pmtiles(set, file, run).digest; });
  set.manifest.is_archived = true;
  return set.manifest;
}

std::size_t SiteFolder::remove_stale_tiles(RebuildPolicy policy, Reporter& reporter) {
  const std::vector<std::string> stale = files_.leftovers(TileLayout::folders());
  for (const std::string& name : stale) {
    if (policy.explain) reporter.note(name + ": it no longer belongs, and goes");
    if (!policy.dry_run) files_.remove(name);
  }
  return stale.size();
}

void SiteFolder::finish_writing(const Manifest& manifest) {
  std::vector<std::string> replaced;
  const bool has_lost_tiles = !manifest.layers.first && earlier_ && earlier_->layers.first;
  if (manifest.is_archived || has_lost_tiles) replaced = files_.listed(TileLayout::folders());
  if (!manifest.is_archived && files_.is_listed(Manifest::archive_name))
    replaced.emplace_back(Manifest::archive_name);
  files_.write_list();
  files_.put_unlisted(std::string(manifest_name), bytes_of(to_text(manifest)),
                      is_manifest_edited(files_.folder(), earlier_));
  for (const std::string& name : replaced) files_.remove(name);
  if (!replaced.empty()) files_.write_list();
  earlier_ = manifest;
}

Manifest describe_site(const WorkState& state, const SiteTiles& settings, const std::set<TileId>& tiles) {
  const TileLayout& layout = settings.layout;
  Manifest manifest{layout.kind(),
                    std::string(extension_of(settings.encoding.format)),
                    state.grid,
                    layout.pyramid().levels_with_cap(),
                    state.bounds(),
                    settings.background,
                    layout.xyz_origin(state.grid),
                    state.map};
  manifest.view = state.view();
  manifest.coverage.resize(static_cast<std::size_t>(manifest.levels));
  for (const TileId tile : tiles) manifest.add(layout.address_of(tile));
  return manifest;
}

}  // namespace tilewright

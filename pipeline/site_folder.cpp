#include "pipeline/site_folder.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

std::optional<FolderLock> lock_if_there(const fs::path& folder) {
  return fs::exists(folder) ? std::optional(lock_folder(folder)) : std::nullopt;
}

/// The manifest knows our tiles too, which matters if the list of files was damaged. Returns whether there is
/// one.
bool adopt_tiles_of_manifest(SiteFiles& files) {
  try {
    const Manifest manifest = read_manifest(files.folder());
    const Layout layout = manifest.xyz_origin ? Layout::xyz : Layout::enfusion;
    for (int level = 0; level < std::ssize(manifest.coverage); ++level) {
      for (const auto& [row, columns] : manifest.coverage[static_cast<std::size_t>(level)]) {
        for (const int column : columns)
          files.adopt(tile_path(layout, {level, column, row}, manifest.format));
      }
    }
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Lets a work folder know its site again after both the list and the manifest were deleted.
Digest published_slot() { return key_of("published"); }
Digest key_for(const fs::path& site) {
  return key_of(to_text(fs::weakly_canonical(fs::absolute(site) / "")));
}

}  // namespace

SiteFolder::SiteFolder(const fs::path& path, Journal& journal)
    : lock_(lock_if_there(path)),
      journal_(journal),
      files_(path, journal),
      has_our_manifest_(adopt_tiles_of_manifest(files_)) {}

void SiteFolder::refuse_to_overwrite(const fs::path& source) const {
  std::error_code missing;
  for (const std::string& folder : TileLayout::folders()) {
    if (fs::equivalent(source, files_.folder() / folder, missing)) {
      throw Error(source, "is the source, and also where the site's own tiles go",
                  "Choose another folder for the site");
    }
  }
}

void SiteFolder::refuse_foreign_tiles(const std::vector<Leaf>& leaves, const TileLayout& layout,
                                      TileFormat format) const {
  if (!lock_ || has_our_manifest_ || !files_.lists_nothing() ||
      journal_.recall(published_slot(), key_for(files_.folder()))) {
    return;
  }
  const auto refuse_if_there = [&](const fs::path& name) {
    if (status_of(files_.folder() / name).value_or(FileStatus{}).size == 0) return;
    throw Error(files_.folder() / name, "was not written by tilewright, and would be replaced",
                "Move it away, or choose another folder for the site");
  };
  refuse_if_there(Manifest::file_name);
  for (const Leaf& leaf : leaves) refuse_if_there(layout.path_of({0, leaf.index}, extension_of(format)));
}

void SiteFolder::start_writing() {
  if (!lock_) lock_ = lock_folder(files_.folder());
  journal_.record(published_slot(), key_for(files_.folder()), "yes");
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
  files_.write_list();
  update_file(files_.folder() / Manifest::file_name, bytes_of(to_text(manifest)));
}

Manifest describe_site(const WorkState& state, const SiteTiles& settings, const std::set<TileId>& tiles) {
  const TileLayout& layout = settings.layout;
  Manifest manifest{std::string(name_of(layout.kind())),
                    std::string(extension_of(settings.encoding.format)),
                    state.grid,
                    layout.pyramid().levels_with_cap(),
                    state.bounds(),
                    settings.background,
                    layout.xyz_origin(state.grid),
                    state.map};
  manifest.coverage.resize(static_cast<std::size_t>(manifest.levels));
  for (const TileId tile : tiles) {
    const auto [level, column, row] = layout.address_of(tile);
    manifest.coverage.at(static_cast<std::size_t>(level))[row].insert(column);
  }
  return manifest;
}

}  // namespace tilewright

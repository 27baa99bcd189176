#include "export/site/site_check.hpp"

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "export/site/published_tiles.hpp"

namespace tilewright {
namespace {

constexpr const char* altered = "it is not the file that was written";

bool is_among_tiles(const std::string& path) {
  return std::ranges::any_of(TileLayout::folders(),
                             [&](const std::string& folder) { return path.starts_with(folder + '/'); });
}

void check_tiles(const PublishedTiles& site, const SiteFiles& files, SiteCheck& check, const Run& run) {
  const std::vector<TileAddress> tiles = site.manifest().tiles();
  std::mutex mutex;
  Progress progress(run.reporter, "Checking tiles", tiles.size());
  parallel_for(tiles.size(), run.jobs, [&](std::size_t i) {
    const std::string name = to_text(site.path_of(tiles[i]).lexically_relative(files.folder()));
    const std::optional<Digest> written = files.listed_content(name);
    std::optional<Bytes> file;
    std::string damage;
    try {
      file = site.find(tiles[i]);
      // A JPEG has no checksum, so one that decodes may still be damaged.
      if (file && written != digest_of(*file)) {
        static_cast<void>(site.decode(tiles[i], *file));
        if (written) damage = altered;
      }
    } catch (const InputError& error) {
      damage = error.cause();
    }
    progress.advance();
    const std::lock_guard lock(mutex);
    if (!damage.empty()) {
      check.damaged[name] = damage;
    } else if (!file) {
      check.missing.push_back(name);
    }
  });
}

/// Checks the site's archive as a whole. Returns whether its tiles need checking one by one.
bool check_archive(const SiteFiles& files, SiteCheck& check) {
  const std::filesystem::path path = files.folder() / Manifest::archive_name;
  if (!status_of(path)) {
    check.missing.emplace_back(Manifest::archive_name);
    return false;
  }
  const std::optional<Digest> written = files.listed_content(Manifest::archive_name);
  try {
    if (written == digest_of_file(path)) return false;
    if (written) check.damaged[Manifest::archive_name] = altered;
    const PmtilesReader readable(path, "Make the site again with `tilewright build --archive`");
    return true;
  } catch (const InputError& error) {
    check.damaged[Manifest::archive_name] = error.cause();
    return false;
  }
}

void check_viewer(const SiteFiles& files, SiteCheck& check) {
  for (const std::string& name : files.listed()) {
    if (is_among_tiles(name) || name == Manifest::archive_name) continue;
    const std::optional<FileStatus> status = status_of(files.folder() / name);
    if (!status) check.missing.push_back(name);
    if (status && status->size == 0) check.damaged[name] = "it is empty";
  }
}

std::set<std::string> loose_tiles_of(const Manifest& manifest) {
  std::set<std::string> paths;
  for (const TileAddress tile : manifest.is_archived ? std::vector<TileAddress>{} : manifest.tiles())
    paths.insert(manifest.path_of(tile));
  return paths;
}

void scan_folder(const std::filesystem::path& folder, const std::set<std::string>& expected,
                 SiteCheck& check) {
  for_each_file(folder, [&](const std::string& path) {
    if ((is_among_tiles(path) && !expected.contains(path)) || path.ends_with(temporary_suffix))
      check.stray.push_back(path);
    check.size.add_file(folder, path);
  });
}

/// The manifest is written last, so a first build that was stopped leaves none.
SiteCheck check_without_manifest(const std::filesystem::path& folder) {
  SiteCheck check{.missing = {std::string(manifest_name)}, .is_unfinished = true};
  scan_folder(folder, {}, check);
  check.stray.clear();  // Only the manifest could tell.
  return check;
}

SiteCheck check_tile_set(const std::filesystem::path& folder, const Run& run) {
  Journal no_journal;
  const SiteFiles files(folder, no_journal);
  if (!status_of(folder / manifest_name) && (files.is_unfinished() || !files.lists_nothing()))
    return check_without_manifest(folder);

  Manifest manifest = read_manifest(folder);
  SiteCheck check{.size = {.is_archived = manifest.is_archived}, .is_unfinished = files.is_unfinished()};

  if (!manifest.is_archived || check_archive(files, check)) {
    const PublishedTiles site(files, manifest);
    manifest = site.manifest();
    check_tiles(site, files, check, run);
  }
  check.tiles = manifest.tiles().size();
  check_viewer(files, check);
  scan_folder(folder, loose_tiles_of(manifest), check);
  return check;
}

void check_layer(const std::filesystem::path& site, const SiteLayer& layer, SiteCheck& all, const Run& run) {
  const std::string prefix = layer.path() + '/';
  const std::string manifest = prefix + std::string(manifest_name);
  if (!status_of(site / manifest)) return all.missing.push_back(manifest);
  try {
    all.add_inner(prefix, check_tile_set(site / layer.path(), run));
  } catch (const InputError& error) {
    all.damaged[manifest] = error.cause();
  }
}

/// Whether a run wrote tiles into layers/, and ended before the site's list and the page knew of them.
bool has_unpublished_layer(const std::filesystem::path& site, const Manifest& root) {
  Journal no_journal;
  for (const FolderEntry& entry : entries_of(site / layers_folder)) {
    if (root.layers.find(to_text(entry.path.filename())) != nullptr) continue;
    const SiteFiles files(entry.path, no_journal);
    if (files.is_unfinished() || !files.lists_nothing()) return true;
  }
  const std::filesystem::path script = site / "viewer" / "map.js";
  if (root.layers.named.empty() || !status_of(script)) return false;
  const std::string layers =
      to_page_json(root, site)["layers"].dump(-1, ' ', true, Json::error_handler_t::replace);
  return read_text_file(script).find(layers) == std::string::npos;
}

}  // namespace

void SiteCheck::add_inner(const std::string& prefix, const SiteCheck& inner) {
  tiles += inner.tiles;
  is_unfinished = is_unfinished || inner.is_unfinished;
  size.is_archived = size.is_archived || inner.size.is_archived;
  for (const std::string& name : inner.missing) missing.push_back(prefix + name);
  for (const std::string& name : inner.stray) stray.push_back(prefix + name);
  for (const auto& [name, cause] : inner.damaged) damaged[prefix + name] = cause;
}

SiteCheck check_site(const std::filesystem::path& folder, const Run& run) {
  SiteCheck check = check_tile_set(folder, run);
  if (const std::optional<Manifest> root = manifest_if_valid(folder)) {
    for (const SiteLayer& layer : root->layers.named) check_layer(folder, layer, check, run);
    check.is_unfinished = check.is_unfinished || (check.is_valid() && has_unpublished_layer(folder, *root));
  }
  std::ranges::sort(check.missing);
  std::ranges::sort(check.stray);
  check.stray.erase(std::unique(check.stray.begin(), check.stray.end()), check.stray.end());
  return check;
}

}  // namespace tilewright

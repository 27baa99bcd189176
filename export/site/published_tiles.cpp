#include "export/site/published_tiles.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/image/formats/picture_file.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr const char* remedy = "Run `tilewright build` or `compress` again, which mends the site";

bool has_xyz_number(TileAddress tile) {
  return std::min(tile.column, tile.row) >= 0 && std::max(tile.column, tile.row) < 1 << tile.level;
}

/// A transparent tile's colours mean nothing where it is clear, so it is shown on the page's background.
Image on_background(const Image& tile, Colour background) {
  if (!tile.has_alpha()) return tile;
  Image shown(tile.size(), Image::rgb);
  for (int y = 0; y < tile.height(); ++y) {
    for (int x = 0; x < tile.width(); ++x) {
      const std::uint8_t* const from = tile.at(x, y);
      for (std::size_t c = 0; c < background.size(); ++c)
        shown.at(x, y)[c] =
            static_cast<std::uint8_t>((from[c] * from[3] + background[c] * (255 - from[3]) + 127) / 255);
    }
  }
  return shown;
}

bool is_file_of_site(const SiteFiles& site, const std::filesystem::path& file) {
  const std::string name = to_text(path_from(site.folder(), file));
  return site.is_listed(name) || name == manifest_name || name == SiteFiles::list_name;
}

}  // namespace

PublishedTiles::PublishedTiles(const SiteFiles& files, Manifest manifest)
    : files_(files), manifest_(std::move(manifest)) {
  if (manifest_.is_archived) {
    archive_.emplace(files.folder() / Manifest::archive_name,
                     "Make the site again with `tilewright build --archive`");
  } else if (manifest_.coverage.empty()) {
    for_each_file(files.folder(), [this](const std::string& path) {
      const std::optional<TileAddress> tile = address_in_path(manifest_.layout, path, manifest_.format);
      if (tile && tile->level >= 0 && tile->level < manifest_.levels) manifest_.add(*tile);
    });
  }
  if (manifest_.layout == Layout::xyz && !std::ranges::all_of(manifest_.tiles(), has_xyz_number)) {
    throw InputError(files.folder() / manifest_name, "has tiles beyond the edge of zoom 0", remedy);
  }
}

std::filesystem::path PublishedTiles::path_of(TileAddress tile) const {
  return (archive_ ? files_.folder() / Manifest::archive_name : files_.folder()) / manifest_.path_of(tile);
}

std::optional<Bytes> PublishedTiles::find(TileAddress tile) const {
  if (archive_) return archive_->tile(tile);
  if (!status_of(path_of(tile))) return std::nullopt;
  return read_file(path_of(tile), limits::picture_file_bytes);
}

Bytes PublishedTiles::file(TileAddress tile) const {
  std::optional<Bytes> found = find(tile);
  if (!found) throw InputError(path_of(tile), "is missing", remedy);
  return *std::move(found);
}

Bytes PublishedTiles::valid_file(TileAddress tile) const {
  Bytes bytes = file(tile);
  if (files_.listed_content(manifest_.path_of(tile)) != digest_of(bytes))
    static_cast<void>(decode(tile, bytes));
  return bytes;
}

Image PublishedTiles::picture(TileAddress tile) const { return decode(tile, file(tile)); }

Image PublishedTiles::decode(TileAddress tile, Bytes file) const {
  const PixelSize expected{manifest_.grid.tile_size, manifest_.grid.tile_size};
  std::string cause;
  try {
    const PictureFile picture(path_of(tile), std::move(file));
    if (picture.size() == expected)
      return manifest_.is_transparent ? on_background(picture.read_all(Alpha::keep), manifest_.background)
                                      : picture.read_all();
    cause = fmt::format("it is {} pixels, and the site's tiles are {}", to_text(picture.size()),
                        to_text(expected));
  } catch (const InputError& error) {
    cause = error.cause();
  }
  throw InputError(path_of(tile), cause, remedy);
}

void OpenedSite::require_first_layer(Reporter& reporter) const {
  const SiteLayers& layers = tiles.manifest().layers;
  if (layers.named.empty()) return;
  const std::string others = fmt::format("{} in place of the site, where NAME is one of: {}",
                                         to_text(files.folder() / layers_folder / "NAME"), layers.names());
  if (!layers.first) throw Error(files.folder(), "has only named layers", "Give " + others);
  reporter.note("This takes the site's first layer. For another, give " + others);
}

void OpenedSite::refuse_to_replace(const std::filesystem::path& output) const {
  const std::filesystem::path folder = real_path(files.folder());
  const bool is_layer = folder.parent_path().filename() == layers_folder;
  const std::filesystem::path root = is_layer ? folder.parent_path().parent_path() : folder;
  std::set<std::filesystem::path> parts{folder};
  if (const std::optional<Manifest> whole = manifest_if_valid(root)) {
    parts.insert(root);
    for (const SiteLayer& layer : whole->layers.named) parts.insert(root / layer.path());
  }
  Journal none;
  for (const std::filesystem::path& part : parts) {
    if (part == folder ? is_file_of_site(files, output) : is_file_of_site(SiteFiles(part, none), output))
      throw Error(output, "is part of the site", "Choose another --output");
  }
}

}  // namespace tilewright

#include "lod/tree_source.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/input_file.hpp"
#include "core/json.hpp"
#include "core/limits.hpp"
#include "core/manifest_file.hpp"
#include "core/resample.hpp"
#include "core/site_files.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Raise it when the same tree and settings give other pixels.
constexpr int tree_version = 1;

bool is_tile_name(std::string_view name) {
  return lower_case(name).starts_with("tile.") && is_picture_extension(name.substr(5));
}

std::map<TileIndex, std::string> list_tiles(const fs::path& tree) {
  std::map<TileIndex, std::string> files;
  for_each_file(tree / "0", [&](const std::string& path) {
    const std::vector<std::string_view> parts = split(path, '/');
    if (parts.size() != 3 || !is_tile_name(parts[2])) return;
    const auto x = parse_integer(parts[0]);
    const auto z = parse_integer(parts[1]);
    if (!x || !z) return;
    const auto index = [](std::int64_t number) { return saturated_index(static_cast<double>(number)); };
    // Of two formats, the later name wins: it is the same on every system, and puts PNG before JPEG.
    std::string& file = files[{index(*x), index(*z)}];
    file = std::max(file, "0/" + path);
  });
  return files;
}

int commonest_side(const fs::path& tree, const std::map<TileIndex, std::string>& files) {
  const std::size_t stride = 1 + files.size() / 16;
  std::map<int, std::size_t> sides;
  std::optional<InputError> failure;
  std::size_t position = 0;
  for (const auto& [tile, file] : files) {
    if (position++ % stride != 0) continue;
    try {
      ++sides[probe_picture_size(tree / to_path(file)).width];
    } catch (const InputError& error) {
      failure = error;
    }
  }
  if (sides.empty()) throw InputError(failure.value());
  return commonest(sides);
}

ManifestPlace stated_place(const fs::path& tree) {
  const fs::path whole = fs::canonical(tree);
  for (const fs::path& folder : {tree, whole.parent_path()}) {
    if (!status_of(folder / manifest_name)) continue;
    ManifestPlace stated;
    read_manifest_file(folder / manifest_name, "Correct it, or remove it and give --step and --origin",
                       [&](const ManifestPlace& place, const Members& /*rest*/) { stated = place; });
    // Above a tree that is no site's LODS, the name may be a coincidence.
    if (folder == tree || whole.filename() == "LODS" || (stated.step && stated.origin)) return stated;
  }
  return {};
}

TileGrid position_of(const fs::path& tree, const TreeSettings& settings) {
  const ManifestPlace stated = stated_place(tree);
  TileGrid grid;
  grid.step = settings.step.value_or(stated.step.value_or(grid.step));
  grid.origin =
      settings.origin.value_or(stated.origin.value_or(WorldPoint{grid.step * -0.5, grid.step * -0.5}));
  return grid;
}

}  // namespace

std::optional<fs::path> TreeSource::find_in(const fs::path& folder) {
  for (const fs::path& tree : {folder, folder / "LODS"}) {
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(tree / "0", failure), end; !failure && entry != end;
         entry.increment(failure)) {
      if (entry.depth() == 2 && is_tile_name(to_text(entry->path().filename()))) return tree;
    }
  }
  return std::nullopt;
}

TreeSource::TreeSource(fs::path tree, const TreeSettings& settings, Journal& journal)
    : tree_(std::move(tree)),
      journal_(journal),
      files_(list_tiles(tree_)),
      resized_(settings.tile_size),
      grid_(position_of(tree_, settings)) {
  if (files_.empty()) throw Error(tree_, "holds no tile named 0/<x>/<z>/tile.<ext>", "Check the path");
  stored_size_ = commonest_side(tree_, files_);
  grid_.tile_size = settings.tile_size.value_or(stored_size_);
  if (grid_.tile_size < limits::smallest_tile || grid_.tile_size > limits::largest_tile) {
    throw Error(tree_,
                fmt::format("has tiles of {} px, outside the limits of {} to {}", stored_size_,
                            limits::smallest_tile, limits::largest_tile),
                "Give --tile-size");
  }
}

Digest TreeSource::recipe() const {
  return key_of("tree", tree_version, stored_size_, grid_.tile_size, resized_);
}

std::vector<OfferedTile> TreeSource::tiles() const {
  std::vector<OfferedTile> tiles;
  tiles.reserve(files_.size());
  for (const auto& [tile, file] : files_)
    tiles.push_back({tile, {Provenance::Kind::tree_tile, tile.x, tile.z}});
  return tiles;
}

std::string TreeSource::file_of(TileIndex tile) const { return to_text(tree_ / to_path(files_.at(tile))); }

OpenedTile TreeSource::open(TileIndex tile) {
  auto picture = std::make_shared<InputPicture>(tree_, files_.at(tile), journal_);
  const auto render = [this, picture] {
    const PictureFile& file = picture->file();
    if (file.size() != PixelSize{stored_size_, stored_size_}) {
      throw InputError(file.path(),
                       fmt::format("it is {} pixels and the others are {}x{}", to_text(file.size()),
                                   stored_size_, stored_size_),
                       "Replace it with a tile of that size");
    }
    TilePixels pixels{file.read_all(Alpha::keep), {}};
    if (grid_.tile_size != stored_size_) {
      pixels.image = resample(pixels.image, {{0}, {0}, {static_cast<double>(stored_size_)}}, grid_.tile_size);
    }
    if (!resized_ && file.type() == PictureType::jpeg) append(pixels.jpeg, file.bytes());
    return pixels;
  };
  return {picture->digest(), render};
}

}  // namespace tilewright

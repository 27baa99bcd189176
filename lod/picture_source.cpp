#include "lod/picture_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <utility>
#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/input_file.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

/// Raise it when the same picture and settings give other pixels.
constexpr int picture_version = 1;

/// Not an InputError: with one input, there is nothing to go on with.
[[noreturn]] void reject(const std::filesystem::path& path, const FormatError& error) {
  throw Error(path, error.what(), "Give a good copy of the picture, a folder of screenshots or a tile tree");
}

void check_shape(const std::filesystem::path& path, PixelSize size, Extent extent) {
  if (std::max(size.width, size.height) > limits::streamed_picture_side) {
    throw FormatError(fmt::format("its header claims {} pixels, and the limit is {} a side", to_text(size),
                                  limits::streamed_picture_side));
  }
  const double ratio = extent.height / extent.width;
  // Either side may have been rounded to whole pixels.
  if (std::abs(size.height - size.width * ratio) > std::max(1.0, ratio) / 2 + 1e-6) {
    throw Error(path,
                fmt::format("its aspect ratio, {} pixels, is not that of the map, {}x{} m", to_text(size),
                            extent.width.value, extent.height.value),
                "Give the --extent that the picture covers, as WIDTHxHEIGHT");
  }
}

}  // namespace

PictureSource::PictureSource(std::filesystem::path path, Extent extent, int tile_size, Journal* journal)
    : path_(std::move(path)) {
  try {
    type_ = type_of_picture(read_file_start(path_, 16), to_text(path_));
    if (is_for_stb(type_)) whole_ = PictureFile(path_).read_all();
    size_ = whole_.width() > 0 ? whole_.size() : VipsReader(path_, type_, Alpha::keep).size();
    check_shape(path_, size_, extent);
  } catch (const FormatError& error) {
    reject(path_, error);
  }
  grid_ = {extent.width * tile_size / size_.width, {}, tile_size};
  if (journal != nullptr) {
    digest_ = remembered_digest(*journal, "picture", path_, [this] { return digest_of_file(path_); });
  }
}

Digest PictureSource::recipe() const { return key_of("picture", picture_version, grid_.tile_size); }

std::vector<OfferedTile> PictureSource::tiles() const {
  const int columns = this->columns();
  const int rows = (size_.height - 1) / grid_.tile_size + 1;
  if (std::max(columns, rows) > limits::grid_span) {
    throw Error(
        path_,
        fmt::format("would be {}x{} tiles, and the limit is {} a side", columns, rows, limits::grid_span),
        "Give a larger --tile-size");
  }
  std::vector<OfferedTile> tiles;
  for (int x = 0; x < columns; ++x) {
    for (int z = 0; z < rows; ++z) tiles.push_back({{x, z}, {Provenance::Kind::picture, x, z}});
  }
  return tiles;
}

std::string PictureSource::file_of(TileIndex /*tile*/) const { return to_text(path_); }

OpenedTile PictureSource::open(TileIndex tile) {
  return {digest_, [this, tile] { return TilePixels{without_needless_alpha(take(tile)), {}}; }};
}

Image PictureSource::read(PixelRect rows) {
  if (whole_.width() > 0) return whole_.cropped(rows);
  try {
    if (!reader_ || rows.top < next_row_) reader_ = std::make_unique<VipsReader>(path_, type_, Alpha::keep);
    next_row_ = rows.bottom();
    return reader_->read(rows);
  } catch (const FormatError& error) {
    reject(path_, error);
  }
}

/// It goes through a few rows of pixels at a time, so that only the tiles take up memory.
PictureSource::TileRow PictureSource::read_row(int z) {
  constexpr int rows_at_once = 16;
  const int side = grid_.tile_size;
  const int bottom = size_.height - z * side;
  TileRow tiles;
  for (int top = std::max(0, bottom - side); top < bottom; top += rows_at_once) {
    const Image strip = read({0, top, size_.width, std::min(rows_at_once, bottom - top)});
    for (int left = 0; left < size_.width; left += side) {
      const int width = std::min(side, size_.width - left);
      const auto column = static_cast<std::size_t>(left / side);
      if (column == tiles.size()) {
        const bool is_partial = width < side || bottom < side;
        tiles.emplace_back(PixelSize{side, side}, is_partial ? Image::rgba : strip.channels());
        if (is_partial) std::ranges::fill(tiles.back().bytes(), 0);
      }
      Image& tile = tiles[column];
      for (int y = 0; y < strip.height(); ++y)
        copy_pixels(strip.at(left, y), strip.channels(), tile.at(0, side - (bottom - top) + y),
                    tile.channels(), width);
    }
  }
  return tiles;
}

Image PictureSource::take(TileIndex tile) {
  const std::lock_guard lock(mutex_);
  const auto column = static_cast<std::size_t>(tile.x);
  if (!rows_.contains(tile.z) || rows_[tile.z][column].width() == 0) {
    // The row to the north stays for workers that are a little behind. Any other would mean reading from the
    // top.
    std::erase_if(rows_, [&](const auto& kept) { return std::abs(kept.first - tile.z) > 1; });
    rows_[tile.z] = read_row(tile.z);
  }
  return std::exchange(rows_[tile.z][column], {});
}

}  // namespace tilewright

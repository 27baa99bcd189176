#include "lod/picture_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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
    if (type_ == PictureType::bmp || type_ == PictureType::tga) whole_ = PictureFile(path_).read_all();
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
  const int columns = (size_.width - 1) / grid_.tile_size + 1;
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
  return {digest_, [this, tile] { return TilePixels{cut(tile), {}}; }};
}

PixelRect PictureSource::rows_of(int z) const {
  const int bottom = size_.height - z * grid_.tile_size;
  const int top = std::max(0, bottom - grid_.tile_size);
  return {0, top, size_.width, bottom - top};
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

std::shared_ptr<const Image> PictureSource::strip(int z) {
  const std::lock_guard lock(mutex_);
  if (!strips_.contains(z)) {
    // The row to the north stays for workers that are a little behind. Any other would mean reading from the
    // top.
    std::erase_if(strips_, [z](const auto& kept) { return std::abs(kept.first - z) > 1; });
    strips_[z] = std::make_shared<const Image>(read(rows_of(z)));
  }
  return strips_[z];
}

Image PictureSource::cut(TileIndex tile) {
  const std::shared_ptr<const Image> rows = strip(tile.z);
  const int side = grid_.tile_size;
  const int left = tile.x * side;
  const int width = std::min(side, size_.width - left);
  if (width == side && rows->height() == side)
    return without_needless_alpha(rows->cropped({left, 0, side, side}));

  Image partial({side, side}, Image::rgba);
  std::ranges::fill(partial.bytes(), 0);
  for (int y = 0; y < rows->height(); ++y) {
    copy_pixels(rows->at(left, y), rows->channels(), partial.at(0, side - rows->height() + y), Image::rgba,
                width);
  }
  return partial;
}

}  // namespace tilewright

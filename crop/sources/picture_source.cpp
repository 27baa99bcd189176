#include "crop/sources/picture_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/image/aspect_ratio.hpp"
#include "core/image/formats/unsupported_picture.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/input_file.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Raise it when the same picture and settings give other pixels.
constexpr int picture_version = 2;

/// Throws Error and not InputError, since a run cannot skip its only input.
[[noreturn]] void reject(const std::filesystem::path& path, const FormatError& error) {
  throw Error(path, error.what(),
              remedy_for(error, "Give a good copy of the picture, a folder of screenshots or a tile tree"));
}

void check_size(PixelSize size) {
  if (std::max(size.width, size.height) > limits::streamed_picture_side) {
    throw UnsupportedPicture(fmt::format("its header claims {} pixels, and the limit is {} a side",
                                         to_text(size), limits::streamed_picture_side),
                             "If it is that large, make it smaller; if not, replace it");
  }
}

}  // namespace

PictureSource::PictureSource(std::filesystem::path path, Extent extent, int tile_size, Journal* journal,
                             Reporter& reporter)
    : path_(std::move(path)) {
  try {
    const FileParts file(path_);
    type_ = type_of_picture(file.start(), to_text(path_));
    check_size(is_for_stb(type_) ? probe_with_stb(file.start(), type_) : probe_with_vips(file, type_).size);
    if (is_for_stb(type_)) {
      read_whole();
    } else {
      open_reader();
      for (const std::string& remark : reader_->remarks()) reporter.warn(to_text(path_) + ": " + remark);
    }
  } catch (const FormatError& error) {
    reject(path_, error);
  }
  require_shape_of(extent, size_, path_, reporter);
  grid_ = {extent.width * tile_size / size_.width, extent.origin, tile_size};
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

void PictureSource::read_whole() {
  if (status_of(path_).value_or(FileStatus{}).size > StbPicture::most_file_bytes) {
    throw UnsupportedPicture(
        "it is larger than the limit for a BMP or TGA, " + describe_bytes(StbPicture::most_file_bytes),
        "Save it as PNG or TIFF, which are read a strip at a time");
  }
  const StbPicture& whole = whole_.emplace(read_file(path_, StbPicture::most_file_bytes), type_, Alpha::keep);
  size_ = whole.size();
  channels_ = whole.channels();
}

void PictureSource::open_reader() {
  const bool is_first = !reader_;
  reader_ = std::make_unique<VipsReader>(FileParts(path_), type_, Alpha::keep, Profile::apply);
  if (!is_first && (reader_->size() != size_ || reader_->channels() != channels_))
    throw FormatError("it changed while it was being read");
  size_ = reader_->size();
  channels_ = reader_->channels();
}

void PictureSource::for_each_row(PixelRect rows, const RowVisitor& take) {
  if (whole_) {
    for (int y = rows.top; y < rows.bottom(); ++y) take(y, whole_->row(y));
    return;
  }
  try {
    if (rows.top < next_row_) open_reader();
    next_row_ = rows.bottom();
    reader_->for_each_row(rows, take);
  } catch (const FormatError& error) {
    reject(path_, error);
  }
}

PictureSource::TileRow PictureSource::read_row(int z) {
  const int side = grid_.tile_size;
  const int bottom = size_.height - z * side;
  const int height = std::min(side, bottom);
  last_row_read_ = z;
  last_reader_ = std::this_thread::get_id();
  TileRow tiles;
  for (int left = 0; left < size_.width; left += side) {
    const bool is_partial = left + side > size_.width || height < side;
    tiles.emplace_back(PixelSize{side, side}, is_partial ? Image::rgba : channels_);
    if (is_partial) std::ranges::fill(tiles.back().bytes(), 0);
  }
  for_each_row({0, bottom - height, size_.width, height}, [&](int y, const std::uint8_t* row) {
    for (int left = 0; left < size_.width; left += side) {
      Image& tile = tiles[static_cast<std::size_t>(left / side)];
      copy_pixels(row + std::ptrdiff_t{left} * channels_, channels_, tile.at(0, side - (bottom - y)),
                  tile.channels(), std::min(side, size_.width - left));
    }
  });
  return tiles;
}

std::optional<Image> PictureSource::take_if_read(TileIndex tile) {
  const std::lock_guard lock(rows_mutex_);
  const auto row = rows_.find(tile.z);
  if (row == rows_.end() || row->second[static_cast<std::size_t>(tile.x)].width() == 0) return std::nullopt;
  return std::exchange(row->second[static_cast<std::size_t>(tile.x)], {});
}

void PictureSource::keep_row(int z, TileRow row) {
  const std::lock_guard lock(rows_mutex_);
  // Rows to the north are kept for workers that are a little behind, since losing one would mean reading from
  // the top again.
  std::erase_if(rows_, [&](const auto& kept) { return std::abs(kept.first - z) > 2; });
  rows_[z] = std::move(row);
}

/// One worker reads the next row while the others still have tiles of this one to encode. The last reader has
/// the first chance, because the allocator keeps a thread's freed tiles for that thread.
void PictureSource::read_ahead_of(TileIndex tile) {
  const bool is_last_reader = last_reader_ == std::this_thread::get_id();
  const bool is_due = is_last_reader ? tile.x >= 2 * columns() / 3 : tile.x == 5 * columns() / 6;
  if (tile.z == 0 || !is_due) return;
  const std::unique_lock lock(reader_mutex_, std::try_to_lock);
  if (lock && last_row_read_ == tile.z) keep_row(tile.z - 1, read_row(tile.z - 1));
}

Image PictureSource::take(TileIndex tile) {
  std::optional<Image> taken = take_if_read(tile);
  if (!taken) {
    const std::lock_guard lock(reader_mutex_);
    taken = take_if_read(tile);
    if (!taken) {
      TileRow row = read_row(tile.z);
      taken = std::exchange(row[static_cast<std::size_t>(tile.x)], {});
      keep_row(tile.z, std::move(row));
    }
  }
  read_ahead_of(tile);
  return *std::move(taken);
}

}  // namespace tilewright

#include "core/image/formats/plain_bmp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/image/formats/file_parts.hpp"
#include "core/image/formats/unsupported_picture.hpp"

namespace tilewright {
namespace {

constexpr std::size_t bmp_file_header_bytes = 14;
constexpr std::size_t bmp_masks_at = 54;

[[noreturn]] void fail_as_cut_off(ByteView file) {
  throw FormatError(fmt::format("the picture is cut off after {} bytes", file.size()));
}

std::uint32_t bmp_number(ByteView file, std::size_t at, std::size_t bytes) {
  if (at + bytes > file.size()) fail_as_cut_off(file);
  return static_cast<std::uint32_t>(little_endian(file.subspan(at, bytes)));
}

struct BmpHeader {
  enum Compression : std::uint32_t { none = 0, runs_of_8 = 1, runs_of_4 = 2, masked = 3, alpha_masked = 6 };

  std::size_t pixels_at;
  std::size_t length;
  bool is_os2;  ///< The oldest form, with 16-bit sides and three bytes a colour.
  std::int32_t width;
  std::int32_t height;  ///< Negative if the rows run from the top.
  std::uint32_t bits;
  std::uint32_t compression;
  std::array<std::uint32_t, 4> masks{};

  explicit BmpHeader(ByteView file)
      : pixels_at(bmp_number(file, 10, 4)),
        length(bmp_number(file, 14, 4)),
        is_os2(length == 12),
        width(static_cast<std::int32_t>(bmp_number(file, 18, is_os2 ? 2 : 4))),
        height(static_cast<std::int32_t>(is_os2 ? bmp_number(file, 20, 2) : bmp_number(file, 22, 4))),
        bits(bmp_number(file, is_os2 ? 24 : 28, 2)),
        compression(length < 20 ? none : bmp_number(file, 30, 4)) {
    if (length < 12 || length > 1024 || pixels_at < bmp_file_header_bytes + length || width <= 0 ||
        height == 0 || height == std::numeric_limits<std::int32_t>::min()) {
      throw FormatError("the picture's header is damaged");
    }
    const bool has_alpha_mask = compression == alpha_masked || length >= 56;
    for (std::size_t i = 0; has_masks() && i < (has_alpha_mask ? 4 : 3); ++i)
      masks[i] = bmp_number(file, bmp_masks_at + 4 * i, 4);
    if (!is_supported()) {
      throw UnsupportedPicture(fmt::format(
          "it is a BMP of {} bits a pixel with compression number {}, which tilewright does not read", bits,
          compression));
    }
  }

  [[nodiscard]] PixelSize size() const { return {width, std::abs(height)}; }
  [[nodiscard]] bool has_masks() const { return compression == masked || compression == alpha_masked; }
  [[nodiscard]] bool has_runs() const { return compression == runs_of_8 || compression == runs_of_4; }
  [[nodiscard]] bool is_supported() const {
    const auto fits_a_byte = [](std::uint32_t mask) { return std::popcount(mask) <= 8; };
    if (has_runs()) return bits == (compression == runs_of_8 ? 8 : 4);
    if (has_masks()) return (bits == 16 || bits == 32) && std::ranges::all_of(masks, fits_a_byte);
    return compression == none && std::ranges::count(std::array{1U, 4U, 8U, 16U, 24U, 32U}, bits) > 0;
  }
};

/// Rows are padded to four bytes.
std::size_t bmp_row_bytes(int width, std::size_t bits) {
  return (static_cast<std::size_t>(width) * bits + 31) / 32 * 4;
}

/// Decodes run-length pixels to one byte each. Pixels that the runs skip get the palette's first colour.
class RunExpander {
 public:
  RunExpander(ByteView file, const BmpHeader& stored)
      : file_(file),
        at_(stored.pixels_at),
        has_nibbles_(stored.bits == 4),
        stride_(bmp_row_bytes(stored.width, 8)),
        height_(static_cast<std::size_t>(stored.size().height)) {}

  Bytes expand() {
    enum Escape : std::uint8_t { end_of_row = 0, end_of_picture = 1, jump = 2 };
    rows_.assign(stride_ * height_, 0);
    while (y_ < height_) {
      const std::uint8_t count = next();
      const std::uint8_t value = next();
      if (count > 0) {
        for (int i = 0; i < count; ++i) put(value, i);
      } else if (value == end_of_picture) {
        break;
      } else if (value == end_of_row) {
        x_ = 0;
        ++y_;
      } else if (value == jump) {
        x_ += next();
        y_ += next();
      } else {
        copy_literally(value);
      }
    }
    return std::move(rows_);
  }

 private:
  std::uint8_t next() { return static_cast<std::uint8_t>(bmp_number(file_, at_++, 1)); }

  /// Writers also encode a row's padding, which is up to seven nibbles.
  void put(std::uint8_t byte, int place) {
    if (x_ >= stride_ + 4) throw FormatError("the picture is damaged: a run passes the end of its row");
    const int index = !has_nibbles_ ? byte : place % 2 == 0 ? byte >> 4 : byte & 15;
    if (x_ < stride_) rows_[y_ * stride_ + x_] = static_cast<std::uint8_t>(index);
    ++x_;
  }

  void copy_literally(int count) {
    const std::size_t start = at_;
    std::uint8_t byte = 0;
    for (int i = 0; i < count; ++i) {
      if (!has_nibbles_ || i % 2 == 0) byte = next();
      put(byte, i);
    }
    at_ += (at_ - start) % 2;
  }

  ByteView file_;
  std::size_t at_;
  bool has_nibbles_;
  std::size_t stride_;
  std::size_t height_;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
  Bytes rows_;
};

/// A version 4 header, the shortest in which stb_image reads a mask for alpha, and all 256 colours.
Bytes plain_bmp_header(ByteView file, const BmpHeader& stored, std::uint32_t bits) {
  constexpr std::size_t length = 108;
  constexpr std::size_t palette_at = bmp_file_header_bytes + length;
  const std::size_t colours = bits <= 8 ? 256 : 0;
  Bytes plain(palette_at + 4 * colours, 0);
  const auto set = [&](std::size_t at, std::uint64_t number, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) plain[at + i] = static_cast<std::uint8_t>(number >> 8 * i);
  };
  std::ranges::copy(file.first(2), plain.begin());
  set(10, plain.size(), 4);
  set(14, length, 4);
  set(18, static_cast<std::uint32_t>(stored.width), 4);
  set(22, static_cast<std::uint32_t>(stored.height), 4);
  set(26, 1, 2);
  set(28, bits, 2);
  set(30, stored.has_masks() ? BmpHeader::masked : BmpHeader::none, 4);
  for (std::size_t i = 0; i < stored.masks.size(); ++i) set(bmp_masks_at + 4 * i, stored.masks[i], 4);

  const std::size_t first = bmp_file_header_bytes + stored.length;
  const std::size_t colour_bytes = stored.is_os2 ? 3 : 4;
  const std::size_t stored_colours = std::min(colours, (stored.pixels_at - first) / colour_bytes);
  if (colours > 0 && stored_colours == 0) throw FormatError("the picture is damaged: it has no palette");
  for (std::size_t i = 0; i < stored_colours; ++i)
    set(palette_at + 4 * i, bmp_number(file, first + i * colour_bytes, 3), 3);
  return plain;
}

}  // namespace

PixelSize size_of_bmp(ByteView file) { return BmpHeader(file).size(); }

PlainBmp::PlainBmp(ByteView file) {
  const BmpHeader stored(file);
  if (stored.pixels_at >= file.size()) fail_as_cut_off(file);
  header_ = plain_bmp_header(file, stored, stored.has_runs() ? 8 : stored.bits);
  stored_ = file.subspan(stored.pixels_at);
  has_spare_bits_ = stored.has_masks() ? stored.masks[3] != 0 : stored.bits == 32;
  if (stored.has_runs()) {
    expanded_ = RunExpander(file, stored).expand();
    return;
  }
  // Some writers leave out the last row's padding.
  const std::size_t whole_rows = (stored_.size() + 3) / bmp_row_bytes(stored.width, stored.bits);
  if (whole_rows < static_cast<std::size_t>(stored.size().height)) fail_as_cut_off(file);
}

}  // namespace tilewright

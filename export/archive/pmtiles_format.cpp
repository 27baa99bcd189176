#include "export/archive/pmtiles_format.hpp"

#include <libdeflate.h>
#include <algorithm>
#include <cmath>
#include <memory>

#include "core/error.hpp"

namespace tilewright {
namespace {

constexpr std::string_view signature = "PMTiles\x03";
constexpr std::uint8_t no_compression = 1;
constexpr std::uint8_t gzip_compression = 2;
constexpr std::uint8_t vector_tiles = 1;
constexpr std::size_t directory_compression_at = 97;
constexpr std::size_t tile_compression_at = 98;
constexpr std::size_t tile_type_at = 99;
constexpr std::size_t most_unpacked_bytes = 64'000'000;
constexpr const char* damaged_directory = "one of its directories is damaged";

void append_little_endian(Bytes& bytes, std::uint64_t number, int count) {
  for (int i = 0; i < count; ++i) bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

std::uint64_t read_little_endian(ByteView bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) number |= std::uint64_t{bytes[i]} << (8 * i);
  return number;
}

void append_position(Bytes& bytes, double longitude, double latitude) {
  for (const double degrees : {longitude, latitude}) {
    append_little_endian(bytes, static_cast<std::uint64_t>(std::llround(degrees * 1e7)), 4);
  }
}

std::uint8_t tile_type_of(std::string_view format) {
  constexpr std::array<std::string_view, 4> from_type_2{"png", "jpg", "webp", "avif"};
  const auto* const known = std::ranges::find(from_type_2, format);
  return known == from_type_2.end() ? 0 : static_cast<std::uint8_t>(2 + (known - from_type_2.begin()));
}

void append_varint(Bytes& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
  bytes.push_back(static_cast<std::uint8_t>(number));
}

std::uint64_t take_varint(ByteView& rest) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const std::uint8_t byte = rest.front();
    rest = rest.subspan(1);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
  throw FormatError(damaged_directory);
}

}  // namespace

std::uint64_t pmtiles_id(TileAddress tile) {
  const std::uint64_t side = std::uint64_t{1} << tile.level;
  std::uint64_t id = (side * side - 1) / 3;
  auto x = static_cast<std::uint64_t>(tile.column);
  auto y = static_cast<std::uint64_t>(tile.row);
  for (std::uint64_t half = side / 2; half > 0; half /= 2) {
    const bool right = (x & half) != 0;
    const bool lower = (y & half) != 0;
    id += half * half * ((right ? 3U : 0U) ^ (lower ? 1U : 0U));
    x %= half;
    y %= half;
    if (lower) continue;
    if (right) {
      x = half - 1 - x;
      y = half - 1 - y;
    }
    std::swap(x, y);
  }
  return id;
}

TileAddress pmtiles_address(std::uint64_t id) {
  constexpr int most_zoom = 30;
  int zoom = 0;
  for (std::uint64_t count = 1; id >= count; count *= 4) {
    id -= count;
    if (++zoom > most_zoom) throw FormatError(damaged_directory);
  }
  int x = 0;
  int y = 0;
  for (int level = 0; level < zoom; ++level, id /= 4) {
    const int half = 1 << level;
    const bool right = (id & 2) != 0;
    const bool lower = right != ((id & 1) != 0);
    if (!lower) std::tie(x, y) = right ? std::pair(half - 1 - y, half - 1 - x) : std::pair(y, x);
    x += right ? half : 0;
    y += lower ? half : 0;
  }
  return {zoom, x, y};
}

Bytes encode_header(const PmtilesHeader& header) {
  Bytes bytes;
  append(bytes, bytes_of(signature));
  for (const PmtilesSection& section : {header.root, header.metadata, header.leaves, header.tiles}) {
    append_little_endian(bytes, section.offset, 8);
    append_little_endian(bytes, section.length, 8);
  }
  for (const std::uint64_t count : {header.addressed_tiles, header.entries, header.stored_tiles}) {
    append_little_endian(bytes, count, 8);
  }
  constexpr std::uint8_t clustered = 1;
  const auto min_zoom = static_cast<std::uint8_t>(header.min_zoom);
  append(bytes, std::array{clustered, gzip_compression, no_compression, tile_type_of(header.format), min_zoom,
                           static_cast<std::uint8_t>(header.max_zoom)});
  const auto [west, south, east, north] = header.bounds;
  append_position(bytes, west, south);
  append_position(bytes, east, north);
  bytes.push_back(min_zoom);
  append_position(bytes, (west + east) / 2, (south + north) / 2);
  return bytes;
}

PmtilesHeader decode_header(ByteView file) {
  if (file.size() < PmtilesHeader::bytes || !text_of(file).starts_with(signature))
    throw FormatError("it is not a PMTiles archive of version 3; `pmtiles convert` updates an older one");
  if (file[tile_type_at] == vector_tiles) throw FormatError("it holds vector tiles, and not pictures");
  if (std::max(file[directory_compression_at], file[tile_compression_at]) > gzip_compression)
    throw FormatError("it is compressed with Brotli or Zstandard, and only gzip is read");
  const auto section = [&](std::size_t n) {
    const ByteView field = file.subspan(signature.size() + 16 * n, 16);
    return PmtilesSection{read_little_endian(field.first(8)), read_little_endian(field.last(8))};
  };
  PmtilesHeader header{section(0), section(1), section(2), section(3)};
  header.has_gzipped_directories = file[directory_compression_at] == gzip_compression;
  header.has_gzipped_tiles = file[tile_compression_at] == gzip_compression;
  return header;
}

Bytes encode_directory(std::span<const PmtilesEntry> entries) {
  Bytes bytes;
  append_varint(bytes, entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i)
    append_varint(bytes, entries[i].id - (i > 0 ? entries[i - 1].id : 0));
  for (const PmtilesEntry& entry : entries) append_varint(bytes, entry.run);
  for (const PmtilesEntry& entry : entries) append_varint(bytes, entry.content.length);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::uint64_t offset = entries[i].content.offset;
    const bool follows = i > 0 && offset == entries[i - 1].content.offset + entries[i - 1].content.length;
    append_varint(bytes, follows ? 0 : offset + 1);
  }
  return gzip(bytes);
}

std::vector<PmtilesEntry> decode_directory(ByteView bytes) {
  ByteView rest = bytes;
  const std::uint64_t count = take_varint(rest);
  if (count > rest.size() / 4) throw FormatError(damaged_directory);

  std::vector<PmtilesEntry> entries(count);
  std::uint64_t id = 0;
  for (PmtilesEntry& entry : entries) entry.id = id += take_varint(rest);
  for (PmtilesEntry& entry : entries) entry.run = take_varint(rest);
  for (PmtilesEntry& entry : entries) entry.content.length = take_varint(rest);
  std::uint64_t end_of_last = 0;
  for (PmtilesEntry& entry : entries) {
    const std::uint64_t written = take_varint(rest);
    entry.content.offset = written == 0 ? end_of_last : written - 1;
    end_of_last = entry.content.offset + entry.content.length;
  }
  return entries;
}

Bytes gunzip(ByteView stored) {
  const std::size_t length = stored.size() < 4 ? 0 : read_little_endian(stored.last(4));
  if (length == 0 || length > most_unpacked_bytes) throw FormatError("a compressed part of it is damaged");
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  Bytes content(length);
  if (libdeflate_gzip_decompress(decompressor.get(), stored.data(), stored.size(), content.data(), length,
                                 nullptr) != LIBDEFLATE_SUCCESS) {
    throw FormatError("a compressed part of it is damaged");
  }
  return content;
}

Bytes gzip(ByteView content) {
  constexpr int level = 9;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes stored(libdeflate_gzip_compress_bound(compressor.get(), content.size()));
  stored.resize(libdeflate_gzip_compress(compressor.get(), content.data(), content.size(), stored.data(),
                                         stored.size()));
  return stored;
}

}  // namespace tilewright

#pragma once

#include <cstdint>
#include <vector>

#include "core/bytes.hpp"
#include "core/site/tile_layout.hpp"

namespace tilewright {

// The parts of a PMTiles version 3 file. The decoding functions throw FormatError.

struct PmtilesSection {
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

/// Degrees on the globe that a flat map poses as.
struct GeoBounds {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;
};

struct PmtilesHeader {
  static constexpr std::size_t bytes = 127;
  /// The header and the root directory lie within these, so that a reader needs one request for both.
  static constexpr std::size_t first_request_bytes = 16'384;

  PmtilesSection root;
  PmtilesSection metadata;
  PmtilesSection leaves;
  PmtilesSection tiles;
  std::uint64_t addressed_tiles = 0;
  std::uint64_t entries = 0;
  std::uint64_t stored_tiles = 0;
  std::string format;  ///< The tiles' extension.
  int min_zoom = 0;
  int max_zoom = 0;
  GeoBounds bounds;
  /// Another program's archive may store directories and tiles plainly or gzipped. We write gzipped
  /// directories and plain tiles.
  bool has_gzipped_directories = true;
  bool has_gzipped_tiles = false;
};

struct PmtilesEntry {
  std::uint64_t id = 0;
  std::uint64_t run = 0;  ///< Consecutive ids with this content. 0 points to a leaf directory.
  PmtilesSection content;
};

/// A tile's place on the Hilbert curves of all zooms, laid end to end.
std::uint64_t pmtiles_id(TileAddress tile);
TileAddress pmtiles_address(std::uint64_t id);

Bytes encode_header(const PmtilesHeader& header);
/// Decodes only the header's sections and its kinds of compression.
PmtilesHeader decode_header(ByteView file);

/// Encodes a directory and gzips it. decode_directory takes bytes that are already unpacked.
Bytes encode_directory(std::span<const PmtilesEntry> entries);
std::vector<PmtilesEntry> decode_directory(ByteView bytes);
Bytes gzip(ByteView content);
Bytes gunzip(ByteView stored);

}  // namespace tilewright

#pragma once

#include <cstddef>
#include <cstdint>

/// Input past these is refused before any work is done on it. docs/configuration.md lists them for users.
namespace tilewright::limits {

/// For a picture that is held whole in memory, such as a screenshot. An 8K screen has 33 million pixels.
constexpr int picture_side = 16'384;
constexpr std::uint64_t picture_pixels = 100'000'000;
constexpr std::uint64_t picture_file_bytes = 1'000'000'000;

/// For one large picture, which is read a strip at a time.
constexpr int streamed_picture_side = 200'000;

constexpr int smallest_tile = 8;
constexpr int largest_tile = 8192;
constexpr int levels = 16;

/// Metres from the world's origin. The largest known map is 31 km across.
constexpr std::int64_t coordinate = 1'000'000;
/// Tile numbers saturate here, so that an absurd one is caught by another limit and not by overflow.
constexpr int tile_index = 1'000'000'000;
/// LOD 0 tiles along one side of a map.
constexpr int grid_span = 4096;
/// In the rectangle around the tiles.
constexpr std::int64_t hillshaded_tiles = 500'000;
constexpr std::int64_t planned_positions = 2'000'000;

constexpr std::uint64_t text_file_bytes = 64'000'000;
/// Points, zones, tracks and heights.
constexpr std::uint64_t data_file_bytes = 1'000'000'000;
constexpr int json_depth = 64;

/// Metres. Wider than `coordinate`, so that a stray point is reported as off the map and not refused.
constexpr double point_coordinate = 1e8;
constexpr std::size_t markers = 2'000'000;
constexpr std::size_t track_events = 1'000'000;

}  // namespace tilewright::limits

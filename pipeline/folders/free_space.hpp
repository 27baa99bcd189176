#pragma once

#include <filesystem>

#include "core/reporter.hpp"

namespace tilewright {

/// The bytes that a pixel of land takes, measured on Everon's imagery. Sea takes far less.
constexpr double lossless_bytes_per_pixel = 1.8;
constexpr double lossy_bytes_per_pixel = 0.1;
/// A tile set's masters are often its own JPEG files.
constexpr double tile_set_bytes_per_pixel = lossless_bytes_per_pixel / 3;

/// Checks for room for `leaves` new LOD 0 tiles and their parents. Warns if they may not fit, and throws
/// Error if even a map that is mostly sea would not.
void check_free_space(const std::filesystem::path& folder, std::size_t leaves, int tile_size,
                      double bytes_per_pixel, Reporter& reporter);

}  // namespace tilewright

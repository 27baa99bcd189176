#pragma once

#include <filesystem>

namespace tilewright {

enum class Towards { east, west, south, north };

/// How well a screenshot's ground is found straight across in its neighbour's on that side: a correlation of
/// up to 1. It needs no pitch. Throws InputError.
double fit_with_neighbour(const std::filesystem::path& own, const std::filesystem::path& neighbour,
                          Towards side);

}  // namespace tilewright

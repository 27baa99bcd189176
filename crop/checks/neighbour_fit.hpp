#pragma once

#include <filesystem>

namespace tilewright {

enum class Towards { east, west, south, north };

/// The best correlation, up to 1, with which a screenshot's ground is found straight across in its neighbour
/// on that side. It needs no pitch. Throws InputError.
double fit_with_neighbour(const std::filesystem::path& own, const std::filesystem::path& neighbour,
                          Towards side);

}  // namespace tilewright

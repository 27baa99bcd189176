#pragma once

#include "core/reporter.hpp"
#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

/// Finds whether the row with the lowest number is the northern or the southern one, by which way round
/// neighbouring rows join. Returns nullopt if the pictures do not show it. Overturning `expected` takes more
/// evidence than confirming it. The journal remembers each pair's vote.
std::optional<FirstRow> find_first_row(const GridPictures& pictures, std::optional<FirstRow> expected,
                                       const Run& run);

}  // namespace tilewright

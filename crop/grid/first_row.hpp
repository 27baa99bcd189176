#pragma once

#include "core/reporter.hpp"
#include "crop/grid/grid_pictures.hpp"

namespace tilewright {

/// Where the lowest row lies, by which way round neighbouring rows join. Nothing if the pictures cannot tell.
/// It takes more to overturn `expected` than to confirm it. The journal remembers each pair's answer.
std::optional<FirstRow> find_first_row(const GridPictures& pictures, std::optional<FirstRow> expected,
                                       const Run& run);

}  // namespace tilewright

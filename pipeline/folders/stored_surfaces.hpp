#pragma once

#include "core/reporter.hpp"
#include "export/heights/surface_heights.hpp"

namespace tilewright {

/// Collects the surfaces from a work folder's masters. Throws Error if they were made without --relief.
Surfaces read_surfaces(const std::filesystem::path& work_folder, const Run& run);

}  // namespace tilewright

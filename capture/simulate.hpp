#pragma once

#include <filesystem>

#include "capture/simulation.hpp"
#include "core/reporter.hpp"

namespace tilewright {

/// Writes screenshots of a generated island as <x>/<prefix>_<x>_<z>.png, and the truth about them. It
/// replaces an earlier simulation, and refuses a folder with any other screenshots.
void simulate_capture(const std::filesystem::path& folder, const Simulation& settings, const Run& run);

}  // namespace tilewright

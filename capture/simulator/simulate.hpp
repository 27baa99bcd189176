#pragma once

// The simulator generates an island and photographs it, which gives tests and new users a capture whose truth
// is known. Start with simulate_capture, below. island.hpp builds the world, photograph.hpp renders one
// screenshot, true_map.hpp shows what a perfect map would, and played_editor.hpp follows a plan as the game's
// editor would.

#include <filesystem>

#include "capture/simulator/played_editor.hpp"
#include "capture/simulator/simulation.hpp"
#include "core/reporter.hpp"

namespace tilewright {

/// Writes screenshots of a generated island as <x>/<prefix>_<x>_<z>.png, and the truth about them. It
/// replaces an earlier simulation, and refuses a folder with any other screenshots.
void simulate_capture(const std::filesystem::path& folder, const Simulation& settings, const Run& run);

/// `settings` with the plan's camera, and an island that fills the plan's area.
Simulation simulation_of(const CapturePlan& plan, Simulation settings);

/// The folder's latest simulation, if all that `plan` does is to shoot some of it again.
std::optional<Simulation> simulation_reshot_by(const CapturePlan& plan, const std::filesystem::path& folder);

/// Adds a plan's screenshots to those of an earlier simulation, and returns how many. `settings` come from
/// simulation_of.
std::size_t simulate_plan(const std::filesystem::path& folder, const CapturePlan& plan, const Play& play,
                          const Simulation& settings, const Run& run);

}  // namespace tilewright

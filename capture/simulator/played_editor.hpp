#pragma once

#include <chrono>
#include <filesystem>
#include <set>

#include "capture/simulator/simulation.hpp"
#include "core/reporter.hpp"
#include "core/shots/capture_plan.hpp"

namespace tilewright {

struct Island;

/// How the simulator plays the editor, and what goes wrong where.
struct Play {
  std::chrono::milliseconds pace{0};  ///< The time for each screenshot, whose file grows meanwhile.
  std::set<CameraPosition> dropped;
  std::set<CameraPosition> blackened;
  std::set<CameraPosition> repeated;  ///< These show the view of the position before.
  std::set<CameraPosition> cut;
};

/// Follows a plan as the addon does: in order, with its rules for skipping and its log, and writing each file
/// under its final name. Returns how many positions were not skipped.
std::size_t play_editor(const std::filesystem::path& folder, const CapturePlan& plan, const Play& play,
                        const Island& island, const Simulation& settings, Reporter& reporter);

/// The path that the editor gives a camera's file, without the extension.
std::filesystem::path stem_in(const std::filesystem::path& folder, std::string_view prefix,
                              CameraPosition camera);

}  // namespace tilewright

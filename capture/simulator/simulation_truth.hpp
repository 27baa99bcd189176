#pragma once

#include <filesystem>
#include <optional>

#include "capture/simulator/island.hpp"
#include "capture/simulator/simulation.hpp"

namespace tilewright {

/// Writes truth.json, heights.asc, supply-caches.json and maps.json, and if asked the true map. The
/// screenshots of `earlier` simulations are still in the folder.
void write_truth(const std::filesystem::path& folder, const Simulation& settings, const Island& island,
                 const std::vector<Simulation>& earlier);
bool is_truth_file(std::string_view name);

/// The settings that name the files of earlier simulations in this folder. The latest comes first, and has
/// its island too.
std::vector<Simulation> earlier_simulations(const std::filesystem::path& folder);

}  // namespace tilewright

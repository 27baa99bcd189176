#pragma once

#include <filesystem>
#include <optional>

#include "capture/island.hpp"
#include "capture/simulation.hpp"

namespace tilewright {

constexpr std::string_view truth_file_name = "truth.json";
constexpr std::string_view true_map_name = "true-map.png";

/// Writes truth.json, heights.asc, supply-caches.json and maps.json, and if asked the true map.
void write_truth(const std::filesystem::path& folder, const Simulation& settings, const Island& island);

/// The settings that name the files of an earlier simulation in this folder, if there was one.
std::optional<Simulation> earlier_simulation(const std::filesystem::path& folder);

}  // namespace tilewright

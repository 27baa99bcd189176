#pragma once

#include <filesystem>
#include <optional>

#include "capture/island.hpp"
#include "capture/simulation.hpp"

namespace tilewright {

constexpr std::string_view truth_file_name = "truth.json";

/// Writes truth.json, heights.asc, supply-caches.json and maps.json.
void write_truth(const std::filesystem::path& folder, const Simulation& settings, const Island& island);

/// The settings that name the files of an earlier simulation in this folder, if there was one.
std::optional<Simulation> earlier_simulation(const std::filesystem::path& folder);

}  // namespace tilewright

#pragma once

#include <map>

#include "export/geojson.hpp"
#include "world/markers.hpp"
#include "world/play_area.hpp"
#include "world/read_points.hpp"

namespace tilewright {

struct BoundarySettings {
  std::vector<std::filesystem::path> zone_files;
  std::optional<std::string> only_zone;
  HeightReading heights;
  MarkerRules markers;
  ParadropRules paradrops;
  std::optional<std::filesystem::path> towns;
  TownRules town_rules;
  PointReading reading;
};

struct BoundaryOverlay {
  GeoJson features;
  std::map<std::string, std::size_t> counts;  ///< By kind.
};

/// The map's edge, paradrop areas and town area, the zones with their markers, and the towns with their
/// sides.
BoundaryOverlay make_boundary_overlay(const PlayArea& area, const BoundarySettings& settings,
                                      Reporter& reporter);

}  // namespace tilewright

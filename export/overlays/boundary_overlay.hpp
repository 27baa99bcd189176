#pragma once

#include <map>

#include "export/overlays/geojson.hpp"
#include "world/read/read_points.hpp"
#include "world/read/read_zones.hpp"
#include "world/rules/play_area.hpp"
#include "world/rules/zone_markers.hpp"

namespace tilewright {

struct BoundarySettings {
  ZoneChoice zones;
  HeightReading heights;
  ZoneMarkerRules markers;
  ParadropRules paradrops;
  std::optional<std::filesystem::path> towns;
  TownRules town_rules;
  PointReading reading;
};

struct BoundaryOverlay {
  GeoJson features;
  std::map<std::string, std::size_t> counts;  ///< The number of features of each kind.
};

/// The map's edge, paradrop areas and town area, the zones with their markers, and the towns with their
/// sides.
BoundaryOverlay make_boundary_overlay(const PlayArea& area, const BoundarySettings& settings,
                                      const std::optional<Heights>& heights, Reporter& reporter);

}  // namespace tilewright

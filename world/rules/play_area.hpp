#pragma once

#include <array>

#include "core/reporter.hpp"
#include "world/map_table.hpp"
#include "world/point.hpp"

// world/rules/ has rules that games apply to a map: its play area (start here), where things may be placed,
// and what happens to a player who leaves the bounds.
// This header has the rules that the Wasp Warfare mission for Arma 2 derives from a map's size.
namespace tilewright {

struct PlayAreaChoice {
  MapChoice map;
  bool no_enforcement = false;
  bool allow_unknown = false;
};

struct PlayArea {
  std::optional<WorldMap> map;
  bool is_unknown = false;  ///< A map was named, and allowed not to be in the table.
  bool is_enforced = false;
};

/// Finds the chosen map. An unknown map is an Error unless it is allowed; then it is a warning, and nothing
/// is enforced.
PlayArea choose_play_area(const PlayAreaChoice& choice, Reporter& reporter);

struct ParadropRules {
  Metres size{200};
  Metres lowest{400};
  Metres highest{600};
  /// The aircraft's headings in degrees, clockwise from the south-west corner. The mission has 145 where 135
  /// would point at the centre.
  std::array<double, 4> headings{45, 145, 225, 315};
  Metres fallback_east{15'000};
};

struct Paradrop {
  std::string corner;
  WorldRect area;
  Bearing heading;
};

/// Where aircraft appear: the four corners, or without an extent two fixed places.
std::vector<Paradrop> paradrops(const std::optional<Extent>& extent, const ParadropRules& rules);

struct TownRules {
  double radius_share = 0.2;  ///< The radius, as a share of the map's shorter side.
  Metres centre_shift{-0.1};
  double resistance_share = 0.5;
  double west_share = 0.25;
  int seed = 1;
};

struct Circle {
  WorldPoint centre;
  Metres radius;
};

Circle town_area(const Extent& extent, const TownRules& rules);

/// Sets each town's `side`. Resistance takes those in the town area in list order up to its share, and then
/// random ones; West takes its share of the rest at random, and East what remains.
void share_towns(std::vector<Point>& towns, const std::optional<Extent>& extent, const TownRules& rules);

}  // namespace tilewright

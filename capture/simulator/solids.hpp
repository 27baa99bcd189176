#pragma once

// Things that stand on the ground and hide it, for `--solid`. solid_drawing.hpp puts them in a picture.

#include "capture/simulator/settlement.hpp"

namespace tilewright {

/// A box, whose roof may slope up to a ridge along its length. Heights are in metres above the sea.
struct Building {
  enum class Style { house, tower, barn };

  Plot plot;
  Style style = Style::house;
  double foot = 0;  ///< The lowest ground at its corners.
  double eaves = 0;
  double ridge = 0;
  cv::Vec3d roof_colour;
  Noise stains{0};

  /// `place` is in metres from the centre, along and across the plot.
  [[nodiscard]] cv::Vec3d roof_at(Spot place) const;
  /// `run` is in metres along the wall, and `facing` points out of it.
  [[nodiscard]] cv::Vec3d wall_at(double run, double height, Spot facing) const;
};

/// A spray of leaves, as a level disc.
struct Leaf {
  Spot spot;
  double height = 0;
  double radius = 0;
  cv::Vec3b colour;
};

/// A tree's crown, as an ellipsoid of leaves. Heights are in metres above the sea.
struct Crown {
  Spot spot;
  double radius = 0;
  double bottom = 0;
  double top = 0;
  cv::Vec3d colour;
  std::uint64_t seed = 0;

  /// The same leaves each time. They are not stored, because a large island has millions.
  [[nodiscard]] std::vector<Leaf> leaves() const;
};

struct Solids {
  std::vector<Building> buildings;
  std::vector<Crown> crowns;
};

/// Stands the settlement's houses, towers, barns and trees on the terrain.
Solids raise_solids(const Settlement& settlement, const Raster<float>& terrain, Metres house_height,
                    std::uint64_t seed);

}  // namespace tilewright

#pragma once

#include <mutex>

#include "topo/draw/contours.hpp"
#include "topo/draw/spot_heights.hpp"
#include "topo/feature_index.hpp"

// topo/ draws a topographic map from heights and features. Start with Sheet, which draws any window of any
// level. terrain/ prepares the heights, draw/ has each part of the map, and canvas/ the lines and letters.
namespace tilewright {

struct SheetSettings {
  WorldRect bounds;  ///< Pixel (0, 0) has its corner at the south-west corner.
  Metres pixel{1};   ///< At LOD 0. It doubles with each level.
  int levels = 1;
  std::optional<Metres> contour_interval;  ///< At LOD 0. The default suits the slopes.
  Metres sea_level;
  double shade_strength = 1;
  bool is_transparent = false;  ///< Lines and numbers alone.
  std::optional<Colour> open_sea;
  Styles styles;
  double finest_zoom = 0;  ///< The page's zoom at LOD 0, for the styles.
};

/// A whole map at all its scales. Any thread may call it.
class Sheet {
 public:
  /// Throws UsageError if the contours would be too many.
  Sheet(SheetSettings settings, Heights heights, std::vector<Feature> features);

  [[nodiscard]] const TerrainSummary& summary() const { return summary_; }
  [[nodiscard]] int levels() const { return settings_.levels; }
  [[nodiscard]] const FeatureCounts& feature_counts() const { return feature_counts_; }
  [[nodiscard]] Metres contour_interval(int lod) const { return level(lod).interval; }
  [[nodiscard]] const Symbols& symbols(int lod) const { return level(lod).symbols; }
  [[nodiscard]] PixelRect window_on(int lod, const WorldRect& ground) const {
    return level(lod).scale.window_on(ground);
  }
  /// The colour that best continues the map beyond its edge.
  [[nodiscard]] Colour surroundings() const;
  [[nodiscard]] Colour open_sea_colour() const { return level(0).symbols.open_sea; }

  /// Whether a window shows nothing but open sea. It must not be called after `draw`.
  [[nodiscard]] bool is_open_sea(int lod, PixelRect window) const;
  /// A digest of all that a window's pixels depend on. It is far quicker than drawing them.
  [[nodiscard]] Digest key(int lod, PixelRect window) const;
  [[nodiscard]] Image draw(int lod, PixelRect window);

 private:
  struct Level {
    SheetScale scale;
    Metres interval;
    Symbols symbols;
    ContourPlan contours;
    Digest key;
  };

  [[nodiscard]] const Level& level(int lod) const { return levels_.at(static_cast<std::size_t>(lod)); }
  void prepare_terrain();
  [[nodiscard]] std::vector<Label> contour_labels(int lod, PixelRect squares, const HeightField& field) const;

  SheetSettings settings_;
  Heights heights_;  ///< Until the first `draw` moves them into `terrain_`.
  TerrainSummary summary_;
  FeatureCounts feature_counts_;
  FeatureIndex features_;
  std::vector<Level> levels_;

  std::once_flag is_prepared_;
  std::optional<SmoothTerrain> terrain_;
  std::vector<SpotHeights> spot_heights_;  ///< For each level.
};

}  // namespace tilewright

#pragma once

#include "topo/draw/symbols.hpp"
#include "topo/terrain/smooth_terrain.hpp"

namespace tilewright {

struct Contour {
  Metres height;
  SheetPath path;  ///< The higher ground lies on its left.
};

/// The heights at which one sort of contour is drawn.
class ContourSet {
 public:
  /// `steepest` is the rise in a pixel above which the lines would run together, and are left out.
  explicit ContourSet(std::vector<double> heights = {}, double steepest = Heights::highest.value);

  /// The contours in a part of a field, without specks.
  [[nodiscard]] std::vector<Contour> trace(const HeightField& field, PixelRect window) const;

 private:
  std::vector<double> heights_;
  std::vector<float> levels_;
  float steepest_;
};

/// All the contours of one level.
struct ContourPlan {
  /// The most heights that a level may have contours at.
  static constexpr int most_heights = 10'000;

  ContourSet plain;
  ContourSet index;
  ContourSet coast;
  ContourSet depths;

  ContourPlan(const TerrainSummary& summary, Metres interval);
};

/// How many pixels beyond a canvas the field must reach for draw_contours.
int contour_margin(const Symbols& symbols);

void draw_contours(Canvas& canvas, const HeightField& field, const ContourPlan& plan, const Symbols& symbols);

}  // namespace tilewright

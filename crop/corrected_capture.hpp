#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/earlier_masters.hpp"
#include "crop/screenshot_source.hpp"
#include "crop/seams.hpp"
#include "world/heights.hpp"

namespace tilewright {

/// What --relief and --balance ask for.
struct Corrections {
  bool matches_relief = false;
  HeightReading terrain;      ///< With a file, the relief comes from it.
  std::optional<double> fov;  ///< The calibration's unless told, or else 15.
  bool balance = false;

  [[nodiscard]] bool has_relief() const { return matches_relief || terrain.file; }
  [[nodiscard]] bool any() const { return has_relief() || balance; }
};

/// Sets up an OrthoSource, and adds what that needs to a calibration.
class CorrectedCapture {
 public:
  struct Inputs {
    const Capture& capture;
    CropSettings crop;
    Corrections corrections;
    std::optional<Extent> extent;  ///< What heights in a PNG cover.
    EarlierMasters masters;
    Journal& journal;
  };

  /// Keeps the camera heights that `calibration` has for this terrain, or else fits them.
  CorrectedCapture(const Inputs& inputs, Calibration& calibration, const Run& run);
  ~CorrectedCapture();

  [[nodiscard]] TileSource& source();

  /// Finds the light of those of `cameras` that the calibration does not know. Call it before opening a tile.
  void balance(std::span<const TileIndex> cameras, const Run& run);

  [[nodiscard]] SeamSurvey seams(std::vector<TileIndex> tiles, const Run& run) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilewright

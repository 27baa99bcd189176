#pragma once

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/checks/seams.hpp"
#include "crop/ortho/earlier_masters.hpp"
#include "crop/sources/screenshot_source.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

/// What --relief and --balance ask for.
struct Corrections {
  bool matches_relief = false;
  HeightReading terrain;       ///< With a file, the relief comes from it.
  std::optional<Degrees> fov;  ///< The calibration's unless told, or else 15.
  bool balance = false;

  [[nodiscard]] bool has_relief() const { return matches_relief || terrain.file; }
  [[nodiscard]] bool any() const { return has_relief() || balance; }
};

/// The decoded screenshots and the relief that corrected tiles are made from.
class CorrectedCapture {
 public:
  struct Inputs {
    const Capture& capture;
    CropSettings crop;
    Corrections corrections;
    std::optional<Extent> extent;  ///< What heights in a picture cover.
    EarlierMasters masters;
  };

  /// Keeps the camera heights that `calibration` has for this terrain, or else fits them.
  CorrectedCapture(const Inputs& inputs, Calibration calibration, const Run& run);
  ~CorrectedCapture();

  /// The one that was given, with the field of view and the cameras' heights that the relief needs.
  [[nodiscard]] const Calibration& calibration() const;

  /// The calibration's balance, with the light of those of `cameras` that it does not know.
  [[nodiscard]] Balance balance(std::span<const TileIndex> cameras, const Run& run) const;

  /// It must not outlive this.
  [[nodiscard]] std::unique_ptr<TileSource> source(std::optional<Balance> balance) const;

  [[nodiscard]] SeamReport seams(std::optional<Balance> balance, std::vector<TileIndex> tiles,
                                 const Run& run) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilewright

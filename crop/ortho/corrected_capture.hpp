#pragma once

// Makes corrected tiles: projected through the relief so that they are orthographic, or evened out in
// exposure, or both. Start with CorrectedCapture, below. OrthoSource makes each tile from sixteen patches
// (patch.hpp), which projection.hpp draws and cuts.hpp joins.

#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "crop/checks/seams.hpp"
#include "crop/ortho/earlier_masters.hpp"
#include "crop/sources/screenshot_source.hpp"
#include "world/terrain/heights.hpp"

namespace tilewright {

/// What --relief and --balance ask for.
struct Corrections {
  bool matches_relief = false;  ///< --relief auto, which goes on without `terrain` if that does not fit.
  HeightReading terrain;        ///< If it names a file, that is the relief, or where matching starts from.
  std::optional<Degrees> fov;   ///< By default the calibration's, or else 15 degrees.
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
    std::optional<Extent> extent;  ///< The ground that the heights cover, if they are a picture.
    EarlierMasters masters;
  };

  /// Keeps the camera heights that `calibration` has for this terrain, or else fits them.
  CorrectedCapture(const Inputs& inputs, Calibration calibration, const Run& run);
  ~CorrectedCapture();

  /// The given calibration, plus the field of view and the cameras' heights that the relief needs.
  [[nodiscard]] const Calibration& calibration() const;

  /// The calibration's balance, extended to those of `cameras` that it does not know.
  [[nodiscard]] Balance balance(std::span<const TileIndex> cameras, const Run& run) const;

  /// The source of corrected tiles, which must not outlive this object.
  [[nodiscard]] std::unique_ptr<TileSource> source(std::optional<Balance> balance) const;

  [[nodiscard]] SeamReport seams(std::optional<Balance> balance, std::vector<TileIndex> tiles,
                                 const Run& run) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilewright

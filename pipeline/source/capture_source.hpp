#pragma once

#include "crop/checks/frame_check.hpp"
#include "crop/sources/mosaic.hpp"
#include "pipeline/source/capture_grid.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

/// A grid of named pictures: a game's screenshots, or tiles that overlap.
struct CaptureSource : SourceBase {
  std::shared_ptr<const Capture> capture;
  Calibration calibration;  ///< Its step, phase and picture size are always set.
  GridShape shape;
  /// How tiles are cut across the pictures. Unset if each picture makes one tile.
  std::optional<MosaicCut> cut;
  CropSettings crop;
  bool fits_plan = true;

  // These own what `tiles` and `crop` point to.
  std::shared_ptr<FrameCheck> frames;
  std::shared_ptr<const CorrectedCapture> corrected;
};

/// Finds a capture's grid, pitch and place. With --balance, its tiles must not be opened before `balanced`,
/// which is slow and so comes after all that could refuse the run.
CaptureSource open_capture(ScreenshotFolder files, const CropOptions& options, WorkFolder& work, bool force,
                           const Run& run);

/// Solves for the exposures of those `cells` that the calibration lacks, and returns a source that applies
/// them.
CaptureSource balanced(CaptureSource source, std::span<const TileIndex> cells, const Run& run);

/// Measures the seams between `cells` as the source would cut them.
SeamReport seams_of(const CaptureSource& source, const CropOptions& options, std::vector<TileIndex> cells,
                    const Run& run);

/// Gives access to the masters that earlier runs made of this capture's positions.
EarlierMasters earlier_masters(const Capture& capture, WorkFolder& work);

}  // namespace tilewright

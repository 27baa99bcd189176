#pragma once

#include "crop/checks/frame_check.hpp"
#include "crop/sources/mosaic.hpp"
#include "pipeline/source/capture_grid.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

/// A grid of named pictures: a game's screenshots, or tiles that overlap.
struct CaptureSource : SourceBase {
  std::shared_ptr<const Capture> capture;
  Calibration calibration;  ///< With its step, phase and picture size filled in.
  GridShape shape;
  /// Nothing where each picture makes one tile.
  std::optional<MosaicCut> cut;
  CropSettings crop;
  bool fits_plan = true;

  // What `tiles` and `crop` point to.
  std::shared_ptr<FrameCheck> frames;
  std::shared_ptr<const CorrectedCapture> corrected;
};

/// Settles what holds for all of a folder's pictures. With --balance, its tiles must not be opened before
/// `balanced`, which is slow and so comes after all that could refuse the run.
CaptureSource open_capture(ScreenshotFolder files, const CropOptions& options, WorkFolder& work, bool force,
                           const Run& run);

/// With the light of those of `cells` that the calibration does not know.
CaptureSource balanced(CaptureSource source, std::span<const TileIndex> cells, const Run& run);

/// The seams between `cells` as the source would cut them.
SeamReport seams_of(const CaptureSource& source, const CropOptions& options, std::vector<TileIndex> cells,
                    const Run& run);

EarlierMasters earlier_masters(const Capture& capture, WorkFolder& work);

}  // namespace tilewright

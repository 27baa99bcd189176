#pragma once

#include "pipeline/blank_source_check.hpp"
#include "pipeline/retention/deletion_checks.hpp"
#include "pipeline/retention/screenshot_remover.hpp"
#include "pipeline/tile_selection.hpp"

namespace tilewright {

/// All that is settled about a run's LOD 0 before anything changes.
struct CropDecisions {
  Source source;
  MasterDecisions masters;
  TileSelection selection;
  DeletionPermit permit;
};

/// Decides what may be replaced, and selects the tiles. Throws Error if the run would lose a picture or lacks
/// the room.
CropDecisions decide_crop(Source source, const CropOptions& options, WorkFolder& work, const Run& run);

/// With --balance, solves for the exposures of the selected pictures. That is slow, so it follows all the
/// checks.
CropDecisions with_balance(CropDecisions decisions, const CropOptions& options, const Run& run);

/// The source end of a walk: it changes the work folder as was decided, and reports what became of the
/// inputs.
class CropStage {
 public:
  /// Changes nothing. `decisions` and `options` must outlive the stage.
  CropStage(const CropDecisions& decisions, WorkState state, const CropOptions& options, WorkFolder& work,
            RebuildPolicy policy, Reporter& reporter);

  /// Makes the run's first changes, unless it is a dry run: stores the settings, sets aside or removes the
  /// masters that were ruled out, and lets the walk delete screenshots.
  void apply_decisions();

  [[nodiscard]] std::optional<Sea> calibrated_sea() const {
    return calibration_ ? calibration_->sea : std::nullopt;
  }

  /// A walk over LOD 0 alone. The caller may add levels and sinks.
  [[nodiscard]] WalkRequest walk_request();

  /// Deletes the screenshots that were left for the end, stores the state, and reports on the walk.
  Report finish(const WalkResult& walked);

 private:
  void prepare_work_folder();
  [[nodiscard]] SourceReport source_report(const WalkResult& walked) const;

  const CropDecisions& decisions_;
  WorkState state_;
  const CropOptions& options_;
  WorkFolder& work_;
  RebuildPolicy policy_;
  Reporter& reporter_;
  std::optional<Calibration> calibration_;
  std::optional<ScreenshotRemover> remover_;
  std::optional<BlankSourceCheck> blank_check_;
};

/// Adds a walk's counts and faults to a report.
void add_to_report(const WalkResult& walked, Report& report);

}  // namespace tilewright

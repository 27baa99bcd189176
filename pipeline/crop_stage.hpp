#pragma once

#include "pipeline/blank_check.hpp"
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
CropDecisions plan_crop(Source source, const CropOptions& options, WorkFolder& work, const Run& run);

/// With --balance, compares the exposures of the pictures that the plan uses.
CropDecisions with_balance(CropDecisions plan, const CropOptions& options, const Run& run);

/// The near end of a walk that starts from a SOURCE. Making one starts to change the work folder, unless it
/// is a dry run.
class CropStage {
 public:
  /// `plan` must outlive it.
  CropStage(const CropDecisions& plan, WorkState state, const CropOptions& options, WorkFolder& work,
            RebuildPolicy policy, Reporter& reporter);

  [[nodiscard]] std::optional<Sea> calibrated_sea() const {
    return calibration_ ? calibration_->sea : std::nullopt;
  }

  /// LOD 0 alone. The caller adds levels and sinks.
  [[nodiscard]] WalkRequest walk_plan();

  /// `walked` is the result of the walk that was given the plan.
  Report finish(const WalkResult& walked);

 private:
  void start_writing(const CropOptions& options);
  [[nodiscard]] SourceReport source_report(const WalkResult& walked) const;

  const CropDecisions& plan_;
  WorkState state_;
  WorkFolder& work_;
  RebuildPolicy policy_;
  Reporter& reporter_;
  std::optional<Calibration> calibration_;
  std::optional<ScreenshotRemover> remover_;
  std::optional<BlankCheck> blank_check_;
};

/// Adds what a walk made and met.
void add_to_report(const WalkResult& walked, Report& report);

}  // namespace tilewright

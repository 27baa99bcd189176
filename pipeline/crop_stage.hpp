#pragma once

#include "pipeline/leaf_plan.hpp"
#include "pipeline/screenshot_remover.hpp"

namespace tilewright {

/// The near end of a walk that starts from a SOURCE. Making one checks everything and changes nothing.
class CropStage {
 public:
  CropStage(const std::filesystem::path& source, const CropOptions& options, WorkFolder& work,
            RebuildPolicy policy, const Run& run);

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] WorkState& state() { return leaves_.state; }
  [[nodiscard]] std::optional<Sea> calibrated_sea() const;

  /// LOD 0 alone. The caller adds levels and sinks.
  [[nodiscard]] WalkPlan walk_plan();
  /// With --balance, this also compares the exposures.
  void start_writing(const Run& run);
  /// `walked` is the result of the walk that was given the plan.
  Report finish(const WalkResult& walked);

 private:
  [[nodiscard]] bool deletes_screenshots() const;
  [[nodiscard]] std::optional<Calibration> calibration() const;
  void carry_state_over();
  void check_calibration();
  void check_room_for_masters(Reporter& reporter);

  const CropOptions& options_;
  WorkFolder& work_;
  RebuildPolicy policy_;
  Input input_;
  LeafPlan leaves_;
  std::optional<ScreenshotRemover> remover_;
};

/// Adds what a walk made and met.
void add_to_report(const WalkResult& walked, Report& report);

}  // namespace tilewright

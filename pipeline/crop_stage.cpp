#include "pipeline/crop_stage.hpp"

#include <algorithm>

#include "pipeline/free_space.hpp"

namespace tilewright {

CropStage::CropStage(const std::filesystem::path& source, const CropOptions& options, WorkFolder& work,
                     RebuildPolicy policy, const Run& run)
    : options_(options),
      work_(work),
      policy_(policy),
      input_(open_input(source, options, work, policy.force, run)),
      leaves_(plan_leaves(input_, options, work, run.reporter)) {
  carry_state_over();
  if (work.shard()) keep_to_shard(leaves_.leaves, *work.shard());
  if (input_.screenshots) check_calibration();
  if (work.masters() == nullptr) return;

  // Each deletion frees more than its master took, so then there is no space to check.
  if (!deletes_screenshots()) check_room_for_masters(run.reporter);
  if (deletes_screenshots() && !policy.dry_run) {
    remover_.emplace(input_, leaves_.to_be_made, options.keeps_suspect, *work.masters(), work.journal(),
                     run.reporter);
  }
}

/// A shard leaves deleting to the finishing build: its own masters may be on a machine that is about to go.
bool CropStage::deletes_screenshots() const {
  return options_.delete_screenshots && !work_.shard() && input_.screenshots->fits_plan;
}

void CropStage::carry_state_over() {
  if (const std::optional<WorkState>& earlier = work_.state()) {
    if (earlier->recipe == state().recipe) state().lod0_tiles = earlier->lod0_tiles;
    state().deleted_from = earlier->deleted_from;
  }
  if (input_.kind == Provenance::Kind::tree_tile) state().tree = std::filesystem::canonical(input_.path);
  if (deletes_screenshots()) state().deleted_from.insert(std::filesystem::canonical(input_.path));
}

void CropStage::check_calibration() {
  const Calibration& calibration = input_.screenshots->calibration;
  const Corrections& corrections = options_.corrections;
  if (work_.shard() && corrections.any() && !options_.calibration) {
    throw UsageError(
        "--shard with --relief or --balance needs the --calibration of `tilewright calibrate` with those "
        "flags");
  }
  if (work_.shard() && corrections.balance && !calibration.balance) {
    throw Error(options_.calibration.value(), "has no gains, and a shard cannot find them alone",
                "Make it with `tilewright calibrate --balance`");
  }
  if (corrections.has_relief()) {
    state().altitude = altitude_for(calibration.pitch, state().grid.step, input_.screenshots->capture.frame,
                                    calibration.fov.value());
  }
}

void CropStage::check_room_for_masters(Reporter& reporter) {
  const auto missing = std::ranges::count_if(leaves_.leaves, [&](const Leaf& leaf) {
    return !leaf.is_elsewhere && !work_.masters()->label_of({0, leaf.index});
  });
  const bool from_jpeg = input_.kind == Provenance::Kind::tree_tile && !options_.tile_size;
  check_free_space(work_.path().value(), static_cast<std::size_t>(missing), state().grid.tile_size,
                   from_jpeg ? lossless_bytes_per_pixel / 3 : lossless_bytes_per_pixel, reporter);
}

std::optional<Sea> CropStage::calibrated_sea() const {
  return input_.screenshots ? input_.screenshots->calibration.sea : std::nullopt;
}

WalkPlan CropStage::walk_plan() {
  WalkPlan plan{.task = "Making tiles",
                .leaves = leaves_.leaves,
                .recipe = state().recipe,
                .source = input_.source.get(),
                .masters = work_.masters(),
                .policy = policy_};
  if (remover_) plan.sinks.push_back(&*remover_);
  return plan;
}

std::optional<Calibration> CropStage::calibration() const {
  return input_.screenshots ? std::optional(input_.screenshots->calibration) : std::nullopt;
}

void CropStage::start_writing(const Run& run) {
  if (policy_.dry_run) return;
  work_.start_writing(state());
  for (const TileIndex index : work_.shard() ? std::vector<TileIndex>{} : leaves_.masters_to_remove)
    work_.masters()->remove({0, index});
  if (options_.corrections.balance) input_.corrected->balance(leaves_.own_cameras(), run);
  work_.store(calibration(), options_.calibration);
  if (remover_) work_.secure_settings();
}

Report CropStage::finish(const WalkResult& walked) {
  SourceReport source = leaves_.report;
  const auto present = std::ranges::count_if(
      walked.tiles, [&](TileId tile) { return tile.lod == 0 && leaves_.expected.contains(tile.index); });
  const auto elsewhere = std::ranges::count_if(leaves_.leaves, [&](const Leaf& leaf) {
    return leaf.is_elsewhere && leaves_.expected.contains(leaf.index);
  });
  source.holes = static_cast<std::size_t>(leaves_.expected.count() - present - elsewhere);
  if (work_.shard()) source.pruned = 0;
  source.calibration = calibration();
  for (const TileIndex tile : walked.filled)
    source.filled.push_back(input_.screenshots->capture.grid.camera_of(tile));
  source.without_neighbours = walked.made_lacking;
  if (remover_) {
    remover_->finish();
    source.deleted = remover_->removed();
    source.still_needed = remover_->still_needed();
  }
  Report report{.source = source, .damaged = leaves_.rejected};
  add_to_report(walked, report);
  for (const auto& [tile, fault] : remover_ ? remover_->faults() : std::map<TileIndex, InputError>{})
    report.damaged.push_back(fault);
  state().lod0_tiles = static_cast<int>(report.leaves);
  if (!policy_.dry_run) work_.store(state());
  return report;
}

void add_to_report(const WalkResult& walked, Report& report) {
  report.leaves = static_cast<std::size_t>(std::ranges::count(walked.tiles, 0, &TileId::lod));
  report.leaves_made += walked.leaves_made;
  report.parents_made += walked.parents_made;
  for (const auto& [tile, fault] : walked.faults) report.damaged.push_back(fault);
}

}  // namespace tilewright

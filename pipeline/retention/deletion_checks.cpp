#include "pipeline/retention/deletion_checks.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "crop/checks/reshoot_fit.hpp"
#include "pipeline/source/capture_calibration.hpp"

namespace tilewright {
namespace {

/// Warns of a wrong pitch and of corrections that the pictures need. Returns false if the pitch is wrong.
bool check_pitch_and_corrections(const CaptureSource& source, const CropOptions& options,
                                 bool is_first_deletion, const Run& run) {
  const Calibration& calibration = source.calibration;
  const bool is_given = options.pitch || options.calibration || !calibration.measurement;
  const std::optional<MeasuredPitch> measured =
      is_given ? try_measuring(*source.capture, options, run.jobs) : std::nullopt;
  if (measured && contradicts(*measured, calibration.pitch)) {
    options.watching.about("pitch", run.reporter)
        .warn(fmt::format("the pictures show a pitch of {:.1f} px, and not {}. No screenshot is deleted",
                          measured->pitch.x.value, calibration.pitch.x.value));
    return false;
  }
  const std::optional<Measurement> measurement = measured ? measured->measurement : calibration.measurement;
  if (!measurement || !is_first_deletion) return true;
  Reporter& reporter = options.watching.about("advice", run.reporter);
  for (const std::string& advice : advice_on(
           *measurement, source.capture->place.step.x.value / calibration.pitch.x.value, options.corrections))
    reporter.warn(advice + " It cannot be added once the screenshots are deleted; Ctrl-C stops the run");
  return true;
}

/// The screenshots on disk that are reshoots: their tile's master was made from another screenshot, or an
/// earlier run has already set such a master aside.
std::vector<TileIndex> reshoots_in(const Capture& capture, WorkFolder& work) {
  std::set<TileIndex> replaced;
  for (const HeldRun& run : work.held()->list()) {
    for (const auto& [tile, path] : run.masters) replaced.insert(tile);
  }
  const EarlierMasters masters = earlier_masters(capture, work);
  const OnlyCopyList& copies = work.only_copies().all();
  std::vector<TileIndex> tiles = capture.cells();
  std::erase_if(tiles, [&](TileIndex tile) {
    const std::optional<Digest> earlier = copies.contains(tile) ? copies.at(tile).input : masters.input(tile);
    return !replaced.contains(tile) &&
           (!earlier || earlier == capture.digest_at(capture.lattice().camera_of(tile)));
  });
  return tiles;
}

std::set<TileIndex> misfits_among(const std::vector<TileIndex>& reshoots, const CaptureSource& source,
                                  WorkFolder& work, const Run& run) {
  const Capture& capture = *source.capture;
  const EarlierMasters masters = earlier_masters(capture, work);
  std::vector<char> is_misfit(reshoots.size());
  parallel_for(reshoots.size(), run.jobs, [&](std::size_t i) {
    const TileIndex tile = reshoots[i];
    is_misfit[i] = static_cast<char>(
        fits_none_of(capture, source.calibration.pitch.x, masters, tile, tile.side_neighbours()));
  });
  std::set<TileIndex> misfits;
  for (std::size_t i = 0; i < reshoots.size(); ++i) {
    if (is_misfit[i] != 0) misfits.insert(reshoots[i]);
  }
  return misfits;
}

}  // namespace

DeletionPermit permit_deletion(const CaptureSource& source, const MasterDecisions& masters,
                               const CropOptions& options, WorkFolder& work, const Run& run) {
  // A shard leaves deleting to the finishing build: its own masters may be on a machine that is about to go.
  const bool deletes = options.delete_screenshots && !work.shard() && source.fits_plan &&
                       check_pitch_and_corrections(source, options, masters.only_copies.empty(), run);
  if (options.keeps_suspect || source.cut) return {deletes};

  const std::set<TileIndex> misfits =
      misfits_among(deletes ? reshoots_in(*source.capture, work) : masters.reshot, source, work, run);
  SkippedPictures named{
      "shot again and fitting no neighbour",
      fmt::format("such a screenshot is used{}, and `tilewright restore` brings the earlier picture back",
                  deletes ? " but not deleted without --keep-suspect" : "")};
  for (const TileIndex tile : misfits) named.files.push_back(to_text(source.capture->path_of(tile)));
  if (!misfits.empty()) run.reporter.warn("found " + to_text(named));
  return {deletes, misfits};
}

}  // namespace tilewright

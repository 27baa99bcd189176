#include "pipeline/retention/unrecorded_copies.hpp"

namespace tilewright {

UnrecordedCopies::UnrecordedCopies(const Source& source, const WorkFolder& work)
    : work_(work), suspects_all_(work.has_unlisted_only_copies()) {
  for (const std::filesystem::path& folder :
       suspects_all_&& work.state() ? work.state()->deleted_from : std::set<std::filesystem::path>{}) {
    prefixes_.merge(tombstones_in(folder));
    // The project may have been moved as a whole.
    prefixes_.merge(tombstones_in(work.path().value() / ".." / folder.filename()));
  }
  const auto* const capture = std::get_if<CaptureSource>(&source);
  if (capture == nullptr) return;
  lattice_ = capture->capture->lattice();
  const ScreenshotFolder& files = capture->capture->files();
  for (const auto& [camera, shot] : files.shots) {
    if (!shot.tombstone.empty()) prefixes_[camera] = files.prefix;
  }
}

std::optional<OnlyCopy> UnrecordedCopies::only_copy_at(TileIndex tile,
                                                       const std::optional<MasterLabel>& label) const {
  const std::optional<NamedPosition> camera = label      ? label->from.camera()
                                              : lattice_ ? std::optional(lattice_->camera_of(tile))
                                                         : std::nullopt;
  if (!camera || !(suspects_all_ || prefixes_.contains(*camera))) return std::nullopt;
  const auto tombstone = prefixes_.find(*camera);
  const std::optional<Calibration>& calibration = work_.calibration();
  return OnlyCopy{
      *camera, label ? label->input : Digest{},
      CaptureName::of(tombstone != prefixes_.end() ? std::optional(tombstone->second) : std::nullopt,
                      work_.state() ? work_.state()->map : std::nullopt,
                      calibration ? calibration->fov : std::nullopt)};
}

}  // namespace tilewright

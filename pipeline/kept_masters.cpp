#include "pipeline/kept_masters.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/error.hpp"
#include "core/input_file.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

class MasterSorter {
 public:
  MasterSorter(const Input& input, WorkFolder& work, const CropOptions& options)
      : input_(input),
        work_(work),
        recipe_(input.source->recipe()),
        prune_(options.prune),
        corrections_(options.corrections) {
    if (prune_ && work.state()) {
      for (const std::filesystem::path& folder : work.state()->deleted_from)
        marked_anywhere_.merge(marked_positions(folder));
    }
    for (const auto& [index, from] : input.source->tiles()) {
      offered_.emplace(from, index);
      offered_tiles_.insert(index);
    }
    if (!input.screenshots) return;
    for (const auto& [camera, shot] : capture().files.shots) {
      const Provenance from = Provenance::of(camera);
      if (!shot.marker.empty()) markers_.emplace(from, shot.marker);
      if (!shot.file.empty() && !capture().grid.holds(camera)) off_grid_.insert(from);
    }
  }

  void sort(TileIndex index, const MasterLabel& label, const std::filesystem::path& path) {
    if (label.from.kind == Provenance::Kind::filled)
      return (label.recipe == recipe_ ? result_.filled : result_.outdated).push_back(index);
    const auto offered = offered_.find(label.from);
    const std::optional<CameraPosition> camera = label.from.camera();
    const bool marked = markers_.erase(label.from) > 0 || (camera && marked_anywhere_.contains(*camera));
    const bool fits = label.recipe == recipe_;
    if (offered != offered_.end() && (fits || !marked || can_render(offered->second))) {
      if (offered->second != index) result_.outdated.push_back(index);
    } else if (!marked && (label.from.kind == Provenance::Kind::picture || is_whole_and_off_grid(label))) {
      result_.outdated.push_back(index);
    } else if (prune_ && !marked) {
      result_.pruned.push_back(index);
    } else if (fits) {
      (marked ? result_.marked : result_.orphaned).push_back(index);
    } else {
      throw Error(path,
                  fmt::format("is the only copy of the {} at {},{}, and other settings made it",
                              label.from.camera() ? "screenshot" : "tile", label.from.x, label.from.z),
                  fmt::format("{}, or build into another site. Nothing was changed{}", way_back(),
                              marked ? "" : "; --prune drops such masters"));
    }
  }

  void sort_damaged(TileIndex index, const std::filesystem::path& path) {
    if (offered_tiles_.contains(index)) return;
    if (prune_ || input_.kind == Provenance::Kind::picture) return result_.pruned.push_back(index);
    throw Error(
        path, "is damaged, and its input is gone",
        "Nothing was changed. Restore either of them, or give it up: remove its .done file and add --prune");
  }

  KeptMasters finish() && {
    for (const auto& [from, marker] : markers_) {
      if (offered_.contains(from) || off_grid_.contains(from)) continue;
      throw Error(input_.path / to_path(marker),
                  "stands for a deleted screenshot, and no master of it was found",
                  "Nothing was changed. Give the --work folder that has it, or shoot it again, or give it up "
                  "by removing this file");
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Capture& capture() const { return input_.screenshots->capture; }

  [[nodiscard]] std::string way_back() const {
    if (!work_.state()) return "Use the earlier settings";
    if (work_.state()->altitude.has_value() != corrections_.has_relief())
      return corrections_.has_relief() ? "Leave out --relief" : "Give --relief as before";
    const bool was_balanced = work_.calibration() && work_.calibration()->balance;
    if (was_balanced != corrections_.balance)
      return was_balanced ? "Give --balance as before" : "Leave out --balance";
    const TileGrid& grid = work_.state()->grid;
    const std::string pitch =
        work_.calibration() ? fmt::format("a pitch of {}, ", work_.calibration()->pitch.value) : "";
    return fmt::format(
        "Use the earlier settings ({}tiles of {} px, a step of {} m from the same first camera{})", pitch,
        grid.tile_size, grid.step.value, corrections_.any() ? ", the same corrections" : "");
  }

  /// A reshoot may replace the only copy, but not if the reshoot is damaged.
  [[nodiscard]] bool can_render(TileIndex tile) const {
    try {
      input_.source->open(tile).render();
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  /// Its master may go only if the screenshot could make it again.
  [[nodiscard]] bool is_whole_and_off_grid(const MasterLabel& label) const {
    if (!off_grid_.contains(label.from)) return false;
    try {
      const Screenshot& shot = capture().files.shots.at(label.from.camera().value());
      InputPicture picture(capture().files.folder, shot.file, work_.journal());
      if (picture.digest() != label.input) static_cast<void>(picture.file().read_all());
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  const Input& input_;
  WorkFolder& work_;
  Digest recipe_;
  bool prune_;
  const Corrections& corrections_;
  std::map<Provenance, TileIndex> offered_;
  std::set<TileIndex> offered_tiles_;
  std::set<Provenance> off_grid_;
  std::map<Provenance, std::string> markers_;  ///< Those whose master has not been seen yet.
  /// Markers count under any prefix, and in any folder that screenshots were deleted from.
  std::set<CameraPosition> marked_anywhere_;
  KeptMasters result_;
};

}  // namespace

KeptMasters sort_out_masters(const Input& input, WorkFolder& work, const CropOptions& options) {
  MasterStore* masters = work.masters();
  MasterSorter sorter(input, work, options);
  for (const TileId id : masters != nullptr ? masters->list() : std::vector<TileId>{}) {
    if (id.lod != 0) break;
    if (const std::optional<MasterLabel> label = masters->label_of(id)) {
      sorter.sort(id.index, *label, masters->path_of(id));
    } else {
      sorter.sort_damaged(id.index, masters->path_of(id));
    }
  }
  return std::move(sorter).finish();
}

}  // namespace tilewright

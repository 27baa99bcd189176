#include "pipeline/retention/master_decisions.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "crop/checks/reshoot_fit.hpp"
#include "lod/masters/retention.hpp"
#include "pipeline/retention/refusals.hpp"
#include "pipeline/retention/unrecorded_copies.hpp"
#include "pipeline/source/capture_calibration.hpp"

namespace tilewright {
namespace {

using Kind = Provenance::Kind;
using InputState = MasterFacts::Input;

class MasterReview {
 public:
  MasterReview(const Source& source, const CropOptions& options, WorkFolder& work, const Run& run)
      : base_(base_of(source)),
        capture_(std::get_if<CaptureSource>(&source)),
        options_(options),
        work_(work),
        run_(run),
        recipe_(base_.tiles->recipe()),
        older_recipes_(base_.tiles->older_recipes()),
        unrecorded_(source, work) {
    for (const auto& [tile, from] : base_.tiles->tiles()) offered_.emplace(tile, from);
    if (capture_ != nullptr) name_ = name_of_capture(*capture_, options);
    for (const NamedPosition picture :
         work.state() ? work.state()->mosaic_pictures : std::set<NamedPosition>{}) {
      if (!base_.pictures || !base_.pictures->files().shots.contains(picture))
        gone_from_mosaic_.insert(picture);
    }
  }

  MasterDecisions decide() && {
    std::set<TileIndex> tiles =
        work_.masters() != nullptr ? work_.masters()->leaves() : std::set<TileIndex>{};
    for (const auto& [tile, copy] : work_.only_copies().all()) tiles.insert(tile);
    for (const TileIndex tile : tiles) review(tile);
    review_tombstones();
    require_same_camera();
    warn_of_turned_down();
    for (const NamedPosition camera : options_.given_up.cameras) {
      if (!given_up_.contains(camera))
        run_.reporter.warn(fmt::format("--give-up {},{} names no only copy", camera.x, camera.z));
    }
    return std::move(result_);
  }

 private:
  void review(TileIndex tile) {
    const std::optional<MasterLabel> label = work_.masters()->label_of({0, tile});
    const auto recorded = work_.only_copies().all().find(tile);
    const bool has_record = recorded != work_.only_copies().all().end();
    const std::optional<OnlyCopy> copy =
        has_record ? recorded->second : unrecorded_.only_copy_at(tile, label);
    // A record outlives its master while the reshoot that replaced it is still on disk.
    const bool is_only_copy = copy && (!label || label->input == copy->input);
    const std::optional<NamedPosition> name = label  ? label->from.position()
                                              : copy ? std::optional(copy->camera)
                                                     : std::nullopt;
    if (name && (!label || label->from.kind != Kind::filled)) seen_.insert(*name);

    MasterFacts facts{
        .file = file_state(tile, label.has_value()),
        .is_only_copy = is_only_copy,
        .is_fill = label && label->from.kind == Kind::filled,
        .is_superseded = label ? is_superseded(label->from.kind) : !base_.pictures,
        .fits_settings = label && (label->recipe == recipe_ || older_recipes_.contains(label->recipe)),
        .keeps_its_tile = offered_.contains(tile) && (!label || offered_.at(tile) == label->from),
        .is_same_capture = !copy || !name_.difference_from(copy->capture),
        .is_pruned = options_.prune,
        .is_given_up = name ? options_.given_up.has(*name) : options_.given_up.all};
    facts.input = input_of(tile, label, is_only_copy ? copy : std::nullopt, facts);
    const Verdict verdict = judge(facts);
    if (verdict >= Verdict::other_settings)
      refuse({verdict, facts, work_.masters()->path_of({0, tile}), name, copy, name_,
              label && label->from.camera()},
             base_, options_, work_);
    record_verdict(tile, verdict, facts, label);

    if (copy && stays_only_copy(verdict, facts, has_record)) result_.only_copies[tile] = *copy;
    if (name && facts.is_given_up && verdict == Verdict::set_aside) given_up_.insert(*name);
  }

  static bool stays_only_copy(Verdict verdict, const MasterFacts& facts, bool has_record) {
    const bool has_other_input = facts.input != InputState::same;
    const bool stays =
        verdict == Verdict::keep || (verdict == Verdict::update && (facts.fits_settings || has_other_input));
    return stays && (has_record || has_other_input);
  }

  [[nodiscard]] MasterFacts::File file_state(TileIndex tile, bool has_label) const {
    if (has_label) return MasterFacts::File::valid;
    return work_.masters()->has({0, tile}) ? MasterFacts::File::damaged : MasterFacts::File::missing;
  }

  [[nodiscard]] bool is_superseded(Kind kind) const {
    return kind == Kind::picture || (kind == Kind::tree_tile && (capture_ != nullptr || !base_.pictures));
  }

  void record_verdict(TileIndex tile, Verdict verdict, const MasterFacts& facts,
                      const std::optional<MasterLabel>& label) {
    if (verdict == Verdict::update && facts.is_fill) result_.filled.push_back(tile);
    if (verdict == Verdict::update && facts.is_only_copy && facts.input == InputState::changed)
      result_.reshot.push_back(tile);
    if (verdict == Verdict::remove) result_.to_remove.push_back(tile);
    if (verdict == Verdict::set_aside) record_setting_aside(tile, facts);
    if (verdict == Verdict::keep) result_.kept.insert(tile);
    if (verdict == Verdict::keep && !facts.is_only_copy) ++result_.orphans;
    if (facts.fits_settings && facts.input != InputState::same && label.value().recipe != recipe_)
      result_.older_recipes.insert(label->recipe);
  }

  void record_setting_aside(TileIndex tile, const MasterFacts& facts) {
    result_.to_set_aside.push_back(tile);
    if (facts.input != InputState::absent) return;
    if (!facts.is_superseded) ++result_.pruned;
    if (facts.file != MasterFacts::File::missing) ++result_.without_successor;
  }

  /// What the source now has in place of the input that a master was made from.
  [[nodiscard]] InputState input_of(TileIndex tile, const std::optional<MasterLabel>& label,
                                    const std::optional<OnlyCopy>& copy, const MasterFacts& facts) {
    if (label && label->from.kind == Kind::mosaic && !copy) {
      if (lacks_pictures(tile, facts.fits_settings)) return InputState::absent;
      return facts.keeps_its_tile && facts.fits_settings ? InputState::changed : InputState::same;
    }
    // This master can be made again, so hashing its input can be left to the walk.
    if (facts.keeps_its_tile && !copy) return InputState::changed;
    if (!label && !copy) return InputState::absent;

    const std::optional<Digest> input =
        facts.keeps_its_tile ? input_at(tile)
                             : input_elsewhere(label ? label->from : Provenance::of(copy->camera));
    if (input && input == (label ? label->input : copy->input)) return InputState::same;
    if (input && copy && copy->turns_down(*input) && !facts.is_given_up) {
      if (facts.keeps_its_tile) turned_down_.emplace(base_.tiles->file_of(tile), copy->camera);
      return InputState::absent;
    }
    // If the reshoot is damaged, the walk keeps the valid master and reports the reshoot.
    const bool is_left_to_walk = facts.keeps_its_tile && facts.fits_settings;
    if (is_left_to_walk || (input && is_usable(tile, label, facts))) return InputState::changed;
    return InputState::absent;
  }

  void warn_of_turned_down() const {
    if (turned_down_.empty()) return;
    const auto& [file, camera] = *turned_down_.begin();
    options_.watching.about("turned down", run_.reporter)
        .warn(fmt::format("skipped {} that `restore` has undone{} {}; --give-up {},{} uses that one again",
                          counted(turned_down_.size(), "reshoot"),
                          turned_down_.size() > 1 ? ", such as" : ":", file, camera.x, camera.z));
  }

  /// Whether a picture under a mosaic tile is gone. With other settings, any picture may have been under it.
  [[nodiscard]] bool lacks_pictures(TileIndex tile, bool fits_settings) const {
    if (gone_from_mosaic_.empty() || !fits_settings) return !gone_from_mosaic_.empty();
    return std::ranges::any_of(base_.tiles->cells_under(tile).tiles(), [&](TileIndex cell) {
      return gone_from_mosaic_.contains(base_.pictures.value().lattice().camera_of(cell));
    });
  }

  [[nodiscard]] std::optional<Digest> input_at(TileIndex tile) const {
    try {
      return base_.tiles->open(tile).input;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  /// The digest of an input that now makes another tile, or no tile.
  [[nodiscard]] std::optional<Digest> input_elsewhere(const Provenance& from) const {
    if (from.kind == Kind::picture)
      return base_.pictures || offered_.empty() ? std::nullopt : input_at(offered_.begin()->first);
    const bool is_same_kind = (from.kind == Kind::screenshot) == (capture_ != nullptr);
    return base_.pictures && is_same_kind && from.kind != Kind::filled
               ? base_.pictures->digest_at(from.position())
               : std::nullopt;
  }

  [[nodiscard]] bool is_usable(TileIndex tile, const std::optional<MasterLabel>& label,
                               const MasterFacts& facts) const {
    try {
      if (facts.keeps_its_tile) {
        base_.tiles->open(tile).render();
      } else if (label && base_.pictures) {
        static_cast<void>(base_.pictures->open(label->from.position()).file().read_all());
      }
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  /// A tombstone without a master shows that the wrong work folder was given, or that a master is lost.
  void review_tombstones() {
    if (capture_ == nullptr) return;
    for (const auto& [camera, shot] : capture_->capture->files().shots) {
      if (shot.tombstone.empty()) continue;
      const std::filesystem::path tombstone = base_.path / to_path(shot.tombstone);
      if (options_.given_up.has(camera)) {
        result_.tombstones_to_remove.push_back(tombstone);
        given_up_.insert(camera);
      } else if (shot.file.empty() && !seen_.contains(camera)) {
        throw Error(tombstone,
                    "is the tombstone (.done) of a deleted screenshot, and no master of it was found",
                    fmt::format("Nothing was changed. Give the --work folder that has it, or shoot it again, "
                                "or give it up with --give-up {},{}",
                                camera.x, camera.z));
      }
    }
  }

  /// Compares reshoots with the only copies that they replace. The record cannot show that the camera was
  /// changed in the editor, and the first release did not record which capture its masters are of.
  void require_same_camera() const {
    if (result_.reshot.empty() || capture_ == nullptr || capture_->cut) return;
    const Capture& capture = *capture_->capture;
    const PerAxis<Pixels> pitch = capture_->calibration.pitch;
    const std::optional<MeasuredPitch> measured = try_measuring(capture, options_, run_.jobs);
    if (measured && contradicts(*measured, pitch)) {
      refuse_replacement(
          base_.path, result_.reshot.size(),
          fmt::format("a pitch of {:.1f} px and not {:.1f}", measured->pitch.x.value, pitch.x.value));
    }

    constexpr std::size_t most_compared = 8;  // A sample is enough, and each costs two decodes.
    std::vector<TileIndex> unknown = result_.reshot;
    std::erase_if(unknown, [&](TileIndex tile) {
      return result_.only_copies.at(tile).capture.prefix || !work_.masters()->label_of({0, tile});
    });
    std::ranges::sort(unknown, {}, [](TileIndex tile) { return key_of(tile); });
    const std::size_t count = unknown.size();
    unknown.resize(std::min(count, most_compared));
    const EarlierMasters masters = earlier_masters(capture, work_);
    const auto mismatches = std::ranges::count_if(
        unknown, [&](TileIndex tile) { return fits_none_of(capture, pitch.x, masters, tile, {tile}); });
    if (2 * mismatches > std::ssize(unknown))
      refuse_replacement(base_.path, count, "other ground at the same positions");
  }

  const SourceBase& base_;
  const CaptureSource* capture_;
  const CropOptions& options_;
  WorkFolder& work_;
  const Run& run_;
  Digest recipe_;
  std::set<Digest> older_recipes_;
  UnrecordedCopies unrecorded_;
  CaptureName name_;
  std::map<TileIndex, Provenance> offered_;
  std::set<NamedPosition> gone_from_mosaic_;
  std::set<NamedPosition> seen_;
  std::set<NamedPosition> given_up_;
  std::map<std::string, NamedPosition> turned_down_;  ///< The skipped reshoots, by their files.
  MasterDecisions result_;
};

}  // namespace

CaptureName name_of_capture(const CaptureSource& source, const CropOptions& options) {
  const ScreenshotFolder& files = source.capture->files();
  return CaptureName::of(files.naming.pattern ? files.naming.pattern->text() : files.prefix, source.map,
                         options.corrections.fov ? options.corrections.fov : source.calibration.fov);
}

MasterDecisions decide_masters(const Source& source, const CropOptions& options, WorkFolder& work,
                               const Run& run) {
  return MasterReview(source, options, work, run).decide();
}

}  // namespace tilewright

#include "pipeline/retention/refusals.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr const char* other_capture_remedy =
    "Nothing was changed. Build another capture into another site. To replace this one, add --give-up all";

std::string way_back(const Corrections& corrections, const WorkFolder& work) {
  if (!work.state()) return "Use the earlier settings";
  if (work.state()->altitude.has_value() != corrections.has_relief())
    return corrections.has_relief() ? "Leave out --relief" : "Give --relief as before";
  const bool was_balanced = work.calibration() && work.calibration()->balance;
  if (was_balanced != corrections.balance)
    return was_balanced ? "Give --balance as before" : "Leave out --balance";
  const TileGrid& grid = work.state()->grid;
  const TileGrid tiles = work.state()->as_site().grid;
  const std::string split =
      tiles.step != grid.step ? fmt::format("--tile-step {:.6g}, ", tiles.step.value) : "";
  const std::string pitch =
      work.calibration() ? fmt::format("a pitch of {}, ", work.calibration()->pitch.x.value) : "";
  return fmt::format(
      "Use the earlier settings ({}{}tiles of {} px, a step of {} m from the same first camera{})", pitch,
      split, tiles.tile_size, grid.step.value, corrections.any() ? ", the same corrections" : "");
}

/// Describes a master's input, such as "the screenshot at 150,250 (shots/map_150_250.done)".
std::string picture_behind(const Refusal& refusal, const SourceBase& source) {
  if (!refusal.name) return "its input";
  const bool is_screenshot = refusal.copy ? refusal.copy->is_of_screenshot : refusal.is_of_screenshot;
  std::string text =
      fmt::format("the {} at {},{}", is_screenshot ? "screenshot" : "tile", refusal.name->x, refusal.name->z);
  if (!source.pictures || refusal.verdict != Verdict::lost) return text;
  const auto shot = source.pictures->files().shots.find(*refusal.name);
  const bool has_tombstone = shot != source.pictures->files().shots.end() && !shot->second.tombstone.empty();
  return has_tombstone ? fmt::format("{} ({})", text, to_text(source.path / to_path(shot->second.tombstone)))
                       : text;
}

}  // namespace

void refuse(const Refusal& refusal, const SourceBase& source, const CropOptions& options,
            const WorkFolder& work) {
  const std::string picture = picture_behind(refusal, source);
  const bool is_only_copy = refusal.facts.is_only_copy;
  if (refusal.verdict == Verdict::other_capture) {
    throw Error(refusal.master,
                fmt::format("is the only copy of {}, and would be replaced by a capture with {}", picture,
                            refusal.capture.difference_from(refusal.copy.value().capture).value()),
                other_capture_remedy);
  }
  if (refusal.verdict == Verdict::other_settings) {
    throw Error(refusal.master, fmt::format("is the only copy of {}, and other settings made it", picture),
                fmt::format("{}, or build into another site. Nothing was changed; {} sets such masters aside",
                            way_back(options.corrections, work), is_only_copy ? "--give-up all" : "--prune"));
  }
  throw Error(
      refusal.master,
      fmt::format("is {}, and {} is gone",
                  refusal.facts.file == MasterFacts::File::missing ? "missing" : "damaged or unreadable",
                  picture),
      fmt::format(
          "Nothing was changed. Put either of them back, or shoot it again, or give the tile up with {}",
          is_only_copy ? fmt::format("--give-up {},{}", refusal.name.value().x, refusal.name.value().z)
                       : "--prune"));
}

void refuse_replacement(const std::filesystem::path& source, std::size_t count,
                        const std::string& difference) {
  throw Error(
      source,
      fmt::format("would replace the only copy of {}, and has {}", counted(count, "screenshot"), difference),
      other_capture_remedy);
}

}  // namespace tilewright

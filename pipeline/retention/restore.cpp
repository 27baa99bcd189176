#include "pipeline/retention/restore.hpp"

#include <fmt/core.h>

#include "core/io/file_reader.hpp"
#include "core/text/text.hpp"
#include "pipeline/folders/work_folder.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// The run with this number, or all runs. Throws Error for a folder that is no work folder.
std::vector<HeldRun> held_runs(WorkFolder& work, std::optional<int> number) {
  std::vector<HeldRun> runs = work.held()->list();
  if (runs.empty()) static_cast<void>(work.required_state());
  std::erase_if(runs, [&](const HeldRun& run) { return run.number != number.value_or(run.number); });
  if (number && runs.empty())
    throw Error(work.path().value(), fmt::format("holds nothing from a run {}", *number),
                "`tilewright restore --list` shows what it holds");
  return runs;
}

std::optional<MasterLabel> label_in(const fs::path& file) {
  try {
    return read_master(file).second;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<HeldMaster> described(const std::vector<HeldRun>& runs) {
  std::vector<HeldMaster> held;
  for (const HeldRun& run : runs) {
    for (const auto& [tile, file] : run.masters) {
      const std::optional<MasterLabel> label = read_master_label(file);
      held.push_back({run.number, file, status_of(file).value_or(FileStatus{}).size,
                      label ? std::optional(label->from) : std::nullopt});
    }
  }
  return held;
}

/// The work folder's state if the masters of `run` fit it, and otherwise the state that was held with them.
WorkState state_for(const HeldRun& run, const std::map<TileIndex, MasterLabel>& labels, WorkFolder& work) {
  const auto fits = [&](const WorkState& state) {
    return std::ranges::any_of(labels, [&](const auto& entry) { return state.accepts(entry.second.recipe); });
  };
  if ((work.state() && fits(*work.state())) || !status_of(run.folder / WorkFolder::state_name))
    return work.required_state();
  WorkState state = read_work_state(run.folder / WorkFolder::state_name);
  if (work.state())
    state.deleted_from.insert(work.state()->deleted_from.begin(), work.state()->deleted_from.end());
  return state;
}

/// Updates the range and the count of the masters, so that `compress` finds the restored ones.
WorkState with_masters_counted(WorkState state, const std::map<TileIndex, MasterLabel>& restored,
                               MasterStore& masters) {
  for (const auto& [tile, label] : restored) {
    if (state.accepts(label.recipe)) state.tiles = state.tiles.joined({tile, tile});
  }
  state.lod0_tiles = static_cast<int>(std::ranges::count_if(masters.leaves(), [&](TileIndex tile) {
    const std::optional<MasterLabel> label =
        state.tiles.contains(tile) ? masters.label_of({0, tile}) : std::nullopt;
    return label && state.accepts(label->recipe);
  }));
  return state;
}

/// The reshoots that builds must skip once `restored` is back: the one that it displaces, and those that
/// earlier restores undid, since any of them may be the one that is still in the source.
std::vector<Digest> turned_down_for(TileIndex tile, const MasterLabel& restored, WorkFolder& work) {
  constexpr std::size_t most = 100;  // A line of the record has a limit.
  const OnlyCopyList& copies = work.only_copies().all();
  std::vector<Digest> reshoots = copies.contains(tile) ? copies.at(tile).turned_down : std::vector<Digest>{};
  if (const std::optional<MasterLabel> displaced = work.masters()->label_of({0, tile})) {
    std::erase(reshoots, displaced->input);
    reshoots.push_back(displaced->input);
  }
  std::erase(reshoots, restored.input);
  if (reshoots.size() > most) reshoots.erase(reshoots.begin());
  return reshoots;
}

std::optional<Balance> balance_held_with(const HeldRun& run) {
  try {
    return read_calibration(run.folder / WorkFolder::calibration_name).balance;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Takes back the exposures that --balance had found for the restored pictures, so that later reshoots are
/// not evened out against rejected ones.
void restore_exposures(const HeldRun& run, const std::map<TileIndex, MasterLabel>& restored,
                       WorkFolder& work) {
  const std::optional<Balance> earlier = balance_held_with(run);
  std::optional<Calibration> calibration = work.calibration();
  if (!earlier || !calibration || !calibration->balance) return;
  Balance& balance = *calibration->balance;
  std::map<NamedPosition, ExposureCorrection> exposures;
  for (const auto& [tile, label] : restored) {
    const auto exposure = earlier->shots.find(label.from.position());
    if (exposure != earlier->shots.end() && exposure->second.content == label.input)
      exposures.insert(*exposure);
  }
  // Exposures hold only with the response that they were fitted with. A reshoot of everything changes that.
  const auto is_restored = [&](const auto& entry) { return exposures.contains(entry.first); };
  if (std::ranges::all_of(balance.shots, is_restored)) balance.response = earlier->response;
  if (balance.response != earlier->response) return;
  for (const auto& [camera, exposure] : exposures) balance.shots[camera] = exposure;
  work.store(calibration, std::nullopt);
}

}  // namespace

std::vector<HeldMaster> list_held(const fs::path& work_folder, std::optional<int> run) {
  WorkFolder work(work_folder);
  return described(held_runs(work, run));
}

std::vector<HeldMaster> discard_held(const fs::path& work_folder, std::optional<int> run) {
  WorkFolder work(work_folder);
  const std::vector<HeldRun> runs = held_runs(work, run);
  std::vector<HeldMaster> held = described(runs);
  for (const HeldRun& each : runs) work.held()->discard(each);
  return held;
}

Restored restore_held(const fs::path& work_folder, std::optional<int> number, Reporter& reporter) {
  WorkFolder work(work_folder);
  std::vector<HeldRun> runs = held_runs(work, number);
  const bool holds_nothing = runs.empty();
  std::erase_if(runs,
                [&](const HeldRun& run) { return run.masters.empty() || (run.is_from_restore && !number); });
  if (runs.empty())
    throw Error(work_folder, "holds no master that a build has set aside",
                holds_nothing ? "There is nothing to restore"
                              : "`tilewright restore --list` shows what it holds, and --run chooses");
  const HeldRun& run = runs.back();

  std::map<TileIndex, MasterLabel> labels;
  for (const auto& [tile, file] : run.masters) {
    if (const std::optional<MasterLabel> label = label_in(file)) labels.emplace(tile, *label);
    if (!labels.contains(tile))
      reporter.warn(to_text(file) + " is damaged or unreadable, and stays where it is");
  }
  if (labels.empty())
    throw Error(run.folder, "holds only damaged masters",
                fmt::format("Delete them with --discard --run {}", run.number));
  const WorkState state = state_for(run, labels, work);
  const bool has_other_settings = !work.state() || work.state()->recipe != state.recipe;

  MasterStore& masters = *work.masters();
  const OnlyCopies earlier(run.folder);
  OnlyCopyList copies = work.only_copies().all();
  work.start_writing(state);
  work.held()->finish_run();
  for (const auto& [tile, label] : labels) {
    copies[tile] = {label.from.position(), label.input,
                    earlier.all().contains(tile) ? earlier.all().at(tile).capture : CaptureName{},
                    turned_down_for(tile, label, work), label.from.kind == Provenance::Kind::screenshot};
  }
  // The record is written first. If the run is killed here that does no harm, since a record applies only to
  // a master with the same input.
  work.only_copies().replace(copies);
  for (const auto& [tile, label] : labels) {
    masters.set_aside(tile);
    masters.put_back(tile, run.masters.at(tile));
  }
  if (has_other_settings && status_of(run.folder / WorkFolder::calibration_name))
    work.store(read_calibration(run.folder / WorkFolder::calibration_name), std::nullopt);
  if (!has_other_settings) restore_exposures(run, labels, work);
  work.store(with_masters_counted(state, labels, masters));
  work.held()->finish_run(/*is_from_restore=*/true);
  work.journal().finish_writing();
  if (labels.size() == run.masters.size()) work.held()->discard(run);
  return {run.number, labels.size(), work.held()->count(), runs.size() - 1, has_other_settings};
}

}  // namespace tilewright

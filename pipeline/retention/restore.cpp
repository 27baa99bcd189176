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
  std::erase_if(runs,
                [&](const HeldRun& run) { return run.masters.empty() || (run.is_from_restore && !number); });
  if (runs.empty())
    throw Error(work_folder, "holds no master that a build has set aside",
                "`tilewright restore --list` shows what it holds, and --run chooses");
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
    const std::optional<MasterLabel> displaced = masters.label_of({0, tile});
    copies[tile] = {label.from.position(), label.input,
                    earlier.all().contains(tile) ? earlier.all().at(tile).capture : CaptureName{},
                    displaced ? std::optional(displaced->input) : std::nullopt,
                    label.from.kind == Provenance::Kind::screenshot};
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
  work.store(with_masters_counted(state, labels, masters));
  work.held()->finish_run(/*is_from_restore=*/true);
  work.journal().finish_writing();
  if (labels.size() == run.masters.size()) work.held()->discard(run);
  return {run.number, labels.size(), work.held()->count(), runs.size() - 1, has_other_settings};
}

}  // namespace tilewright

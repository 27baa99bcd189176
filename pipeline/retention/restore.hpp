#pragma once

#include "core/reporter.hpp"
#include "lod/masters/held_masters.hpp"
#include "lod/masters/master_file.hpp"

namespace tilewright {

// `tilewright restore` lists, puts back or discards the masters that runs have set aside.

struct HeldMaster {
  int run = 0;
  std::filesystem::path file;
  std::uint64_t bytes = 0;
  std::optional<Provenance> from;  ///< Unset if the master is damaged.
};

/// Lists the held masters of `run`, or of all runs from the oldest on.
std::vector<HeldMaster> list_held(const std::filesystem::path& work, std::optional<int> run);

/// Deletes for good the masters that list_held would give, and returns that list.
std::vector<HeldMaster> discard_held(const std::filesystem::path& work, std::optional<int> run);

struct Restored {
  int run = 0;
  std::size_t masters = 0;
  /// How many masters stood in their places, and are now held in turn.
  std::size_t displaced = 0;
  std::size_t earlier_runs = 0;
  /// The masters were made with other settings than the work folder had, and those were restored too.
  bool has_other_settings = false;
};

/// Puts back the masters that the run with this `number` set aside, by default the last. Throws Error if
/// there are none.
Restored restore_held(const std::filesystem::path& work_folder, std::optional<int> number,
                      Reporter& reporter);

}  // namespace tilewright

#pragma once

#include "core/reporter.hpp"
#include "lod/masters/held_masters.hpp"
#include "lod/masters/master_file.hpp"

namespace tilewright {

// `tilewright restore`: the masters that runs have set aside.

struct HeldMaster {
  int run = 0;
  std::filesystem::path file;
  std::uint64_t bytes = 0;
  std::optional<Provenance> from;  ///< Nothing if it is damaged.
};

/// The oldest run's first. With `run`, only that one's.
std::vector<HeldMaster> list_held(const std::filesystem::path& work, std::optional<int> run);

/// Deletes them for good, and returns what they were.
std::vector<HeldMaster> discard_held(const std::filesystem::path& work, std::optional<int> run);

struct Restored {
  int run = 0;
  std::size_t masters = 0;
  /// The masters that stood in their places, which are now held in turn.
  std::size_t displaced = 0;
  std::size_t earlier_runs = 0;
  /// The masters were made under other settings than the work folder had, and those are back too.
  bool has_other_settings = false;
};

/// Puts back what `run` set aside, or else the last build or crop. Throws Error if nothing is held.
Restored restore_held(const std::filesystem::path& work, std::optional<int> run, Reporter& reporter);

}  // namespace tilewright

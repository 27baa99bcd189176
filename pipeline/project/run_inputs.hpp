#pragma once

#include <chrono>
#include <filesystem>
#include <set>
#include <vector>

// This folder serves a project: a site whose layers and page one file describes. survey.hpp finds what a
// folder has for `init`, and build_record.hpp knows what the last build made. Both that and depfile.hpp rest
// on the list of a run's inputs, which is here.
namespace tilewright {

using PathSet = std::set<std::filesystem::path>;

/// The inputs of a run: the files and folders that it was `given`, and the other files that it `read` outside
/// the folders that it writes.
PathSet inputs_of_run(const PathSet& given, const PathSet& read,
                      const std::vector<std::filesystem::path>& written);

/// The paths, and all files and folders in those that are folders, except for what lies in `skipped`.
PathSet with_contents(const PathSet& paths, const std::vector<std::filesystem::path>& skipped);

/// Whether any of the files and folders was changed after `time`.
bool is_any_newer(const PathSet& paths, std::chrono::system_clock::time_point time);

}  // namespace tilewright

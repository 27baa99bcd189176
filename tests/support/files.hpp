#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/text/text.hpp"

namespace test {

namespace fs = std::filesystem;
using Json = nlohmann::json;

using tilewright::is_windows;

/// A new folder that is removed at the end.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  fs::path operator/(const fs::path& name) const { return path / name; }
  fs::path path;
};

std::string read(const fs::path& path);
void write(const fs::path& path, const std::string& content);
Json read_json(const fs::path& path);

/// Copies all that is in a folder into one that exists, which MinGW's fs::copy takes for the same folder.
void copy_into(const fs::path& from, const fs::path& to);

/// Dates a file an hour back, as a screenshot from a finished capture would be.
void age(const fs::path& path);

/// Every file's content, and every folder, by relative path.
using Snapshot = std::map<std::string, std::string>;
Snapshot snapshot(const fs::path& folder);

/// What changes when a file is rewritten, even with the same content.
std::string write_mark(const fs::path& path);
/// Like snapshot, but with those marks.
Snapshot write_marks(const fs::path& folder);

/// The paths that differ, or that only one has.
std::vector<std::string> differences(const Snapshot& a, const Snapshot& b);
inline std::vector<std::string> differences(const fs::path& a, const fs::path& b) {
  return differences(snapshot(a), snapshot(b));
}

/// The files under a folder, sorted.
std::vector<std::string> files_in(const fs::path& folder);

}  // namespace test

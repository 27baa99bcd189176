#include "pipeline/project/run_inputs.hpp"

#include <algorithm>

#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Tells whether a path lies in any of some folders, by its text alone, since there may be 100,000 to ask of.
class FolderSet {
 public:
  template <typename Paths>
  explicit FolderSet(const Paths& folders) {
    for (const fs::path& folder : folders) folders_.push_back(without_dots(here_ / folder));
  }

  [[nodiscard]] bool holds(const fs::path& path) const {
    const fs::path whole = (here_ / path).lexically_normal();
    return std::ranges::any_of(folders_,
                               [&](const fs::path& folder) { return starts_with_path(whole, folder); });
  }

 private:
  fs::path here_ = current_folder();
  std::vector<fs::path> folders_;
};

}  // namespace

PathSet inputs_of_run(const PathSet& given, const PathSet& read, const std::vector<fs::path>& written) {
  PathSet inputs;
  for (const fs::path& path : given) inputs.insert(path.lexically_normal());
  const FolderSet covered(given);
  const FolderSet outputs(written);
  for (const fs::path& file : read) {
    // The page above a site is read only to see whether it is a front page.
    if (!covered.holds(file) && !outputs.holds(file) && file.filename() != "index.html" && status_of(file))
      inputs.insert(file.lexically_normal());
  }
  return inputs;
}

PathSet with_contents(const PathSet& paths, const std::vector<fs::path>& skipped) {
  PathSet all = paths;
  for (const fs::path& folder : paths) {
    if (!is_folder(folder)) continue;
    std::vector<fs::path> inside = skipped;
    std::erase_if(inside,
                  [&](const fs::path& other) { return lies_in(folder, other) || !lies_in(other, folder); });
    const FolderSet left_out(inside);
    for_each_file(folder, [&](const std::string& name) {
      fs::path inner = to_path(name);
      if (!inside.empty() && left_out.holds(folder / inner)) return;
      while (!inner.empty() && all.insert((folder / inner).lexically_normal()).second)
        inner = inner.parent_path();
    });
  }
  return all;
}

bool is_any_newer(const PathSet& paths, std::chrono::system_clock::time_point time) {
  return std::ranges::any_of(paths, [&](const fs::path& path) { return date_of(path) > time; });
}

}  // namespace tilewright

#include "lod/masters/held_masters.hpp"

#include <fmt/core.h>

#include <set>

#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// This file is written when a run ends, and names its command.
constexpr std::string_view finished_name = "finished";
constexpr std::string_view by_restore = "restore\n";

std::set<int> run_numbers(const fs::path& folder) {
  std::set<int> numbers;
  for (const FolderEntry& entry : entries_of(folder)) {
    const std::int64_t number = parse_integer(to_text(entry.path.filename())).value_or(0);
    if (number > 0 && number < limits::tile_index && entry.is_folder)
      numbers.insert(static_cast<int>(number));
  }
  return numbers;
}

}  // namespace

std::vector<HeldRun> HeldMasters::list() const {
  std::vector<HeldRun> runs;
  for (const int number : run_numbers(folder_)) {
    HeldRun& run = runs.emplace_back(HeldRun{number, folder_of(number)});
    for_each_file(run.folder, [&](const std::string& path) {
      const std::vector<std::string_view> parts =
          split(std::string_view(path).substr(0, path.rfind('.')), '/');
      const std::optional<std::int64_t> x = parse_integer(parts.front());
      const std::optional<std::int64_t> z = parse_integer(parts.back());
      if (parts.size() == 2 && x && z)
        run.masters[{static_cast<int>(*x), static_cast<int>(*z)}] = run.folder / path;
      if (path == finished_name)
        run.is_from_restore = text_of(read_file_start(run.folder / path, by_restore.size())) == by_restore;
    });
  }
  return runs;
}

int HeldMasters::last_number() const {
  const std::set<int> numbers = run_numbers(folder_);
  return numbers.empty() ? 0 : *numbers.rbegin();
}

void HeldMasters::start_run(int number) {
  number_ = number;
  // Of several shards that start the same run, the one that makes its folder writes the settings.
  if (!make_folder(folder_of(number))) return;
  for (const auto& [name, content] : settings_) write_file(folder_of(number) / name, content);
}

fs::path HeldMasters::place_for(TileIndex tile, const fs::path& extension) {
  const std::lock_guard lock(mutex_);
  if (!number_) {
    const int last = last_number();
    start_run(last > 0 && !status_of(folder_of(last) / finished_name) ? last : last + 1);
  }
  const auto place = [&](const fs::path& ending) {
    return (folder_of(*number_) / fmt::format("{}/{}", tile.x, tile.z)).concat(to_text(ending));
  };
  while (status_of(place(".png")) || status_of(place(".jpg"))) start_run(*number_ + 1);
  ++count_;
  return place(extension);
}

void HeldMasters::finish_run(bool is_from_restore) {
  const std::lock_guard lock(mutex_);
  const int last = last_number();
  if (last > 0 && !status_of(folder_of(last) / finished_name))
    write_file(folder_of(last) / finished_name, bytes_of(is_from_restore ? by_restore : "build\n"));
  number_.reset();
}

void HeldMasters::discard(const HeldRun& run) const {
  std::vector<std::string> files;
  for_each_file(run.folder, [&](const std::string& path) { files.push_back(path); });
  const fs::path from_work = folder_.filename() / run.folder.filename();
  for (const std::string& file : files)
    remove_file_and_empty_folders(folder_.parent_path(), from_work / to_path(file));
  // Masters that `restore` has moved away leave empty folders.
  for (const auto& [tile, path] : run.masters)
    remove_file_and_empty_folders(folder_.parent_path(), from_work / path.lexically_relative(run.folder));
  remove_file_and_empty_folders(folder_.parent_path(), from_work / finished_name);
}

}  // namespace tilewright

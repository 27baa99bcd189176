#include "pipeline/work_folder.hpp"

#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view state_name = "work.json";
constexpr std::string_view calibration_name = "calibration.json";
constexpr std::string_view journal_name = "journal";

template <typename Stored>
std::optional<Stored> unless_damaged(Stored (*read)(const fs::path&), const fs::path& path) {
  try {
    return read(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

WorkFolder::WorkFolder(std::optional<fs::path> path) : path_(std::move(path)) {
  if (!path_) return;
  if (fs::exists(*path_)) lock_ = lock_folder(*path_);
  state_ = unless_damaged(read_work_state, *path_ / state_name);
  calibration_ = unless_damaged(read_calibration, *path_ / calibration_name);
  journal_.load(*path_ / journal_name);
  masters_.emplace(*path_, journal_);
}

WorkState WorkFolder::required_state() const {
  if (state_) return *state_;
  if (status_of(path_.value() / state_name)) return read_work_state(*path_ / state_name);
  throw Error(*path_, "is not a work folder: it has no work.json",
              "Make it with `tilewright crop SOURCE WORK`");
}

void WorkFolder::start_writing(const WorkState& state) {
  if (!path_) return;
  if (!lock_) lock_ = lock_folder(*path_);
  for (const std::string_view name : {calibration_name, journal_name}) {
    remove_file((*path_ / name).concat(temporary_suffix));
  }
  masters()->remove_litter();
  store(state);
  journal_.start_writing();
  is_writing_ = true;
}

void WorkFolder::store(const WorkState& state) const {
  if (path_) write_work_state(*path_ / state_name, state);
}

void WorkFolder::store(const std::optional<Calibration>& calibration,
                       const std::optional<fs::path>& read_from) {
  if (!path_) return;
  const fs::path file = *path_ / calibration_name;
  std::error_code missing;
  if (read_from && fs::equivalent(*read_from, file, missing)) return;
  if (calibration) {
    write_calibration(file, *calibration);
  } else if (calibration_) {
    remove_file(file);
  }
  calibration_ = calibration;
}

void WorkFolder::secure_settings() const {
  const fs::path folder = fs::canonical(path_.value());
  for (const std::string_view name : {state_name, calibration_name}) {
    make_durable(folder.parent_path(), folder.filename() / name);
  }
}

void WorkFolder::finish_writing(const std::vector<TileId>& tiles) {
  if (!is_writing_) return;
  std::set<TileId> ancestors;
  for (const TileId tile : tiles) {
    for (int lod = 1; tile.lod == 0 && lod < limits::levels; ++lod) {
      if (!ancestors.insert({lod, tile.index.ancestor(lod)}).second) break;
    }
  }
  for (const TileId master : masters()->list()) {
    if (master.lod > 0 && !ancestors.contains(master)) masters()->remove(master);
  }
  journal_.finish_writing();
}

}  // namespace tilewright

#include "pipeline/folders/work_folder.hpp"

#include <fmt/core.h>

#include <set>

#include "core/error.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "export/index/link_back.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_name = "journal";
constexpr std::string_view shards_name = "shards";

template <typename Stored>
std::optional<Stored> unless_damaged(Stored (*read)(const fs::path&), const fs::path& path) {
  try {
    return read(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<fs::path> shard_folders(const fs::path& work) {
  std::vector<fs::path> folders;
  std::ranges::transform(entries_of(work / shards_name), std::back_inserter(folders), &FolderEntry::path);
  return folders;
}

}  // namespace

WorkFolder::WorkFolder(std::optional<fs::path> path, std::optional<Shard> shard)
    : path_(std::move(path)), shard_(shard) {
  if (!path_) return;
  if (is_present(*path_)) lock();
  state_ = unless_damaged(read_work_state, *path_ / state_name);
  calibration_ = unless_damaged(read_calibration, *path_ / calibration_name);
  load_journals();
  only_copies_ = OnlyCopies(*path_);
  HeldMasters::Settings settings;
  for (const std::string_view name : {state_name, calibration_name, OnlyCopies::file_name}) {
    if (status_of(*path_ / name))
      settings[std::string(name)] = read_file(*path_ / name, limits::data_file_bytes);
  }
  held_.emplace(*path_, std::move(settings));
  masters_.emplace(*path_, journal_, *held_);
}

void WorkFolder::lock() {
  if (!lock_)
    lock_ = lock_folder(path_.value(), shard_ ? FolderLock::Kind::shared : FolderLock::Kind::exclusive);
}

void WorkFolder::load_journals() {
  const fs::path& work = path_.value();
  const fs::path own = shard_ ? work / shards_name / shard_->name() : work;
  journal_.load(own / journal_name);
  if (shard_) journal_.borrow(work / journal_name);
  for (const fs::path& folder : shard_folders(work)) {
    if (folder != own) journal_.borrow(folder / journal_name);
  }
}

void WorkFolder::lock_own_shard() {
  const std::string name = shard_.value().name();
  shard_lock_ = lock_folder(path_.value() / shards_name / name);
  // A running shard of another count would make some of the same tiles.
  for (const fs::path& other : shard_folders(*path_)) {
    if (is_folder(other) && !to_text(other).ends_with(name.substr(name.find('-'))))
      lock_folder(other, FolderLock::Kind::shared);
  }
}

WorkState WorkFolder::required_state() const {
  if (state_) return *state_;
  if (status_of(path_.value() / state_name)) return read_work_state(*path_ / state_name);
  const std::filesystem::path beside = default_work_folder(*path_);
  throw Error(*path_, "is not a work folder: it has no work.json",
              status_of(beside / state_name) ? "This site's is " + to_text(beside)
                                             : "Make it with `tilewright crop SOURCE WORK`");
}

void WorkFolder::start_writing(const WorkState& state, const std::optional<OnlyCopyList>& only_copies) {
  if (!path_) return;
  lock();
  if (shard_) {
    lock_own_shard();
  } else {
    for (const std::string_view name : {calibration_name, journal_name, OnlyCopies::file_name}) {
      remove_file((*path_ / name).concat(temporary_suffix));
    }
    masters()->remove_temporary_files();
    if (only_copies && (!only_copies->empty() || only_copies_.is_on_disk() || !state.deleted_from.empty()))
      only_copies_.replace(*only_copies);
  }
  store(state);
  journal_.start_writing();
  is_writing_ = true;
}

void WorkFolder::store(const WorkState& state) const {
  if (path_ && !shard_) write_work_state(*path_ / state_name, state);
}

void WorkFolder::store(const std::optional<Calibration>& calibration,
                       const std::optional<fs::path>& read_from) {
  if (!path_ || shard_) return;
  const fs::path file = *path_ / calibration_name;
  if (read_from && is_same_file(*read_from, file)) return;
  if (calibration) {
    write_calibration(file, *calibration);
  } else if (calibration_) {
    remove_file(file);
  }
  calibration_ = calibration;
}

void WorkFolder::sync_settings() const {
  const fs::path folder = real_path(path_.value());
  for (const std::string_view name : {state_name, calibration_name}) {
    make_durable(folder.parent_path(), folder.filename() / name);
  }
}

void WorkFolder::finish_writing(const std::vector<TileId>& tiles, bool is_interim) {
  finish_journal();
  if (!is_writing_ || shard_) return;
  if (!is_interim) held()->finish_run();
  remove_unused_parents(tiles);
}

void WorkFolder::start_journal() {
  if (!path_) return;
  lock();
  if (shard_) lock_own_shard();
  journal_.start_writing();
  is_writing_ = true;
}

void WorkFolder::finish_journal() {
  if (!is_writing_) return;
  journal_.finish_writing();
  if (shard_) return;
  for (const fs::path& folder : shard_folders(path_.value())) {
    remove_file_and_empty_folders(*path_, shards_name / folder.filename() / journal_name);
  }
}

void WorkFolder::remove_unused_parents(const std::vector<TileId>& tiles) {
  std::set<TileId> ancestors;
  for (const TileId tile : tiles) {
    for (int lod = 1; tile.lod == 0 && lod < limits::levels; ++lod) {
      if (!ancestors.insert({lod, tile.index.ancestor(lod)}).second) break;
    }
  }
  for (const TileId master : masters()->list()) {
    if (master.lod > 0 && !ancestors.contains(master)) masters()->remove(master);
  }
}

std::filesystem::path default_work_folder(const std::filesystem::path& site) {
  return named_path(site).concat(".work");
}

void warn_of_published_work(const std::optional<fs::path>& work, const fs::path& site, Reporter& reporter) {
  if (work && lies_in(*work, site)) {
    reporter.warn(
        fmt::format("the work folder {} lies inside the site, and would be published with it or deleted with "
                    "it. Keep it beside the site",
                    to_text(*work)));
  } else if (work && is_below_front_page(site) && lies_in(*work, site / "..")) {
    reporter.warn(
        fmt::format("the work folder {} lies under the front page, and would be published with the "
                    "maps. Move it out, and name it with --work",
                    to_text(*work)));
  }
}

}  // namespace tilewright

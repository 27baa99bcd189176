#pragma once

#include <filesystem>
#include <optional>

#include "core/io/journal.hpp"
#include "crop/calibration.hpp"
#include "lod/masters/master_store.hpp"
#include "lod/shard.hpp"
#include "pipeline/folders/work_state.hpp"
#include "pipeline/retention/only_copies.hpp"

namespace tilewright {

/// A work folder, locked for this run. Nothing on disk changes before `start_writing`, so a refused run
/// leaves no trace. Without a path it is a stand-in that holds and keeps nothing, for --one-shot.
class WorkFolder {
 public:
  static constexpr std::string_view state_name = "work.json";
  static constexpr std::string_view calibration_name = "calibration.json";

  /// Shards share the folder. Each adds masters and keeps a journal of its own, and changes nothing else.
  explicit WorkFolder(std::optional<std::filesystem::path> path, std::optional<Shard> shard = {});

  [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }
  [[nodiscard]] const std::optional<Shard>& shard() const { return shard_; }
  [[nodiscard]] Journal& journal() { return journal_; }
  /// Null in the stand-in.
  [[nodiscard]] MasterStore* masters() { return masters_ ? &*masters_ : nullptr; }

  [[nodiscard]] HeldMasters* held() { return held_ ? &*held_ : nullptr; }
  [[nodiscard]] const OnlyCopies& only_copies() const { return only_copies_; }
  /// Whether screenshots were deleted that the list does not know of, as the first release deleted them.
  [[nodiscard]] bool has_unlisted_only_copies() const {
    return only_copies().is_damaged() ||
           (!only_copies().is_on_disk() && state() && !state()->deleted_from.empty());
  }

  /// What earlier runs stored. Damage counts as absence, since crop stores both again.
  [[nodiscard]] const std::optional<WorkState>& state() const { return state_; }
  [[nodiscard]] const std::optional<Calibration>& calibration() const { return calibration_; }
  /// For the stages after crop. Throws an Error that says why there is none.
  [[nodiscard]] WorkState required_state() const;

  /// With `only_copies`, the record of them is replaced first, so that a state which tells of deletions never
  /// lacks one.
  void start_writing(const WorkState& state, const std::optional<OnlyCopyList>& only_copies = {});
  void store(const WorkState& state) const;
  /// `read_from` is left alone if it is the work folder's own file: it is an input.
  void store(const std::optional<Calibration>& calibration,
             const std::optional<std::filesystem::path>& read_from);
  /// Waits until all that is needed to use the masters would survive a power cut.
  void secure_settings() const;
  /// Removes coarser masters that have none of `tiles` under them. Does nothing unless writing was started.
  /// After a round of --watch that `is_interim`, the next one adds to what this one set aside.
  void finish_writing(const std::vector<TileId>& tiles, bool is_interim = false);

 private:
  void lock();
  void load_journals();
  void lock_own_shard();
  void remove_unused_parents(const std::vector<TileId>& tiles);

  std::optional<std::filesystem::path> path_;
  std::optional<Shard> shard_;
  std::optional<FolderLock> lock_;
  std::optional<FolderLock> shard_lock_;
  Journal journal_;
  std::optional<HeldMasters> held_;
  std::optional<MasterStore> masters_;
  OnlyCopies only_copies_;
  std::optional<WorkState> state_;
  std::optional<Calibration> calibration_;
  bool is_writing_ = false;
};

/// SITE.work, beside the site.
std::filesystem::path default_work_folder(const std::filesystem::path& site);

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <optional>

#include "core/io/journal.hpp"
#include "core/reporter.hpp"
#include "crop/calibration.hpp"
#include "lod/masters/master_store.hpp"
#include "lod/shard.hpp"
#include "pipeline/folders/work_state.hpp"
#include "pipeline/retention/only_copies.hpp"

// This folder manages the two folders that a run writes: it locks them, checks them and orders the changes.
// Start with WorkFolder, and then SiteFolder in site_folder.hpp.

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
  /// `masters` and `held` are null with --one-shot.
  [[nodiscard]] MasterStore* masters() { return masters_ ? &*masters_ : nullptr; }

  [[nodiscard]] HeldMasters* held() { return held_ ? &*held_ : nullptr; }
  [[nodiscard]] const OnlyCopies& only_copies() const { return only_copies_; }
  /// Whether screenshots were deleted that the record of only copies may lack, as with the first release.
  [[nodiscard]] bool has_unlisted_only_copies() const {
    return only_copies().is_damaged() ||
           (!only_copies().is_on_disk() && state() && !state()->deleted_from.empty());
  }

  /// The state and the calibration of earlier runs. A damaged file counts as absent, since crop rewrites
  /// both.
  [[nodiscard]] const std::optional<WorkState>& state() const { return state_; }
  [[nodiscard]] const std::optional<Calibration>& calibration() const { return calibration_; }
  /// The state, for the stages after crop. Throws an Error that says why there is none.
  [[nodiscard]] WorkState required_state() const;

  /// Locks the folder, clears what a killed run left, and stores `state`. The record of `only_copies` is
  /// replaced first, so that a state which tells of deletions never lacks one.
  void start_writing(const WorkState& state, const std::optional<OnlyCopyList>& only_copies = {});
  void store(const WorkState& state) const;
  /// Stores or removes the calibration, unless it was `read_from` the work folder's own file, which is then
  /// an input.
  void store(const std::optional<Calibration>& calibration,
             const std::optional<std::filesystem::path>& read_from);
  /// Waits until all that is needed to use the masters would survive a power cut.
  void sync_settings() const;
  /// Closes the journal, and removes coarser masters that have none of `tiles` under them. Does nothing
  /// unless writing was started. After an interim round of --watch, the next round adds to the same held run.
  void finish_writing(const std::vector<TileId>& tiles, bool is_interim = false);

  /// In place of start_writing and finish_writing, for a layer that has no masters and no state.
  void start_journal();
  void finish_journal();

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

/// Warns if the work folder lies in the site or under its front page, where an upload would take it along.
void warn_of_published_work(const std::optional<std::filesystem::path>& work,
                            const std::filesystem::path& site, Reporter& reporter);

}  // namespace tilewright

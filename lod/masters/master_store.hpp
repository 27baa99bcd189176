#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "core/io/journal.hpp"
#include "lod/masters/held_masters.hpp"
#include "lod/masters/master_file.hpp"

// A master is the lossless copy of a tile, from which sites are encoded. Start with MasterStore.
// master_file.hpp has the format, retention.hpp says when one may go, and held_masters.hpp keeps those that
// were set aside.

namespace tilewright {

/// The masters of a work folder, as masters/<lod>/<x>/<z>.png. It is thread-safe.
class MasterStore {
 public:
  /// Lists the masters and changes nothing.
  MasterStore(std::filesystem::path work, Journal& journal, HeldMasters& held);

  [[nodiscard]] std::vector<TileId> list() const;
  /// The tiles that have a LOD 0 master.
  [[nodiscard]] std::set<TileIndex> leaves() const;
  [[nodiscard]] bool has(TileId id) const;
  [[nodiscard]] std::filesystem::path path_of(TileId id) const { return work_ / name_of(id); }

  /// Returns nullopt if the master is missing or damaged. A file that the journal does not know is read
  /// whole.
  [[nodiscard]] std::optional<MasterLabel> label_of(TileId id);
  /// Throws InputError if the master is missing or damaged.
  [[nodiscard]] TilePixels load(TileId id);

  /// Writes a master. If that would destroy an earlier picture, it is set aside first.
  void store(TileId id, const TilePixels& pixels, const MasterLabel& label);
  /// Deletes a master. At LOD 0, call it only for one that `judge` lets go.
  void remove(TileId id);
  void set_aside(TileIndex tile);
  /// Takes in a file that was set aside. The tile must have no master.
  void put_back(TileIndex tile, const std::filesystem::path& file);
  /// Removes what a killed run left half written.
  void remove_temporary_files();

  /// Syncs a master to disk and reads it back. Returns its label if it is whole.
  std::optional<MasterLabel> sync_and_verify(TileId id);

 private:
  struct Master {
    bool is_jpeg = false;
    std::optional<MasterLabel> label;  ///< Unset until it is first read.
  };

  [[nodiscard]] std::string name_of(TileId id) const;
  void keep_last_copy(TileIndex tile, const MasterLabel& next);
  std::optional<MasterLabel> read_back(TileId id);
  void remember(TileId id, const FileStatus& status, const MasterLabel& label);

  std::filesystem::path work_;
  Journal& journal_;
  HeldMasters& held_;
  mutable std::mutex mutex_;
  std::map<TileId, Master> masters_;
  std::vector<std::string> temporary_files_;
};

}  // namespace tilewright

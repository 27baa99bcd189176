#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "core/io/journal.hpp"
#include "lod/masters/held_masters.hpp"
#include "lod/masters/master_file.hpp"

namespace tilewright {

/// The lossless tiles of a work folder, as masters/<lod>/<x>/<z>.png. Any thread may call it.
class MasterStore {
 public:
  /// Lists the masters and changes nothing.
  MasterStore(std::filesystem::path work, Journal& journal, HeldMasters& held);

  [[nodiscard]] std::vector<TileId> list() const;
  [[nodiscard]] bool has(TileId id) const;
  [[nodiscard]] std::filesystem::path path_of(TileId id) const { return work_ / name_of(id); }

  /// Nothing if the master is missing or damaged. A file that has changed since it was written is read whole.
  [[nodiscard]] std::optional<MasterLabel> label_of(TileId id);
  /// Throws InputError.
  [[nodiscard]] TilePixels load(TileId id);

  /// A master whose picture this would destroy is set aside first.
  void store(TileId id, const TilePixels& pixels, const MasterLabel& label);
  /// For a coarser master, or one that `judge` lets go.
  void remove(TileId id);
  void set_aside(TileIndex tile);
  /// Takes in a file that was set aside. The tile must have no master.
  void put_back(TileIndex tile, const std::filesystem::path& file);
  /// Removes what a killed run left half written.
  void remove_litter();

  /// Syncs a master to disk and reads it back. Returns its label if it is whole.
  std::optional<MasterLabel> secure(TileId id);

 private:
  struct Master {
    bool is_jpeg = false;
    std::optional<MasterLabel> label;  ///< Once it is known.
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
  std::vector<std::string> litter_;
};

}  // namespace tilewright

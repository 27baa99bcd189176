#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "core/bytes.hpp"
#include "core/tiles/tile_index.hpp"

namespace tilewright {

/// The masters that one run set aside, in held/<number>/<x>/<z>.png, with the settings that they were made
/// under.
struct HeldRun {
  int number = 0;
  std::filesystem::path folder;
  std::map<TileIndex, std::filesystem::path> masters;
  /// `restore` set them aside, to make room for earlier ones.
  bool is_from_restore = false;
};

/// Keeps the masters that would otherwise be destroyed. It is thread-safe.
class HeldMasters {
 public:
  /// Small files of the work folder by name, as they were before this run.
  using Settings = std::map<std::string, Bytes>;

  HeldMasters(const std::filesystem::path& work, Settings settings)
      : folder_(work / "held"), settings_(std::move(settings)) {}

  /// Lists the runs, the oldest first.
  [[nodiscard]] std::vector<HeldRun> list() const;

  /// A free path for a master. It continues an unfinished run, such as a shard or a round of --watch.
  std::filesystem::path place_for(TileIndex tile, const std::filesystem::path& extension);

  /// How many masters this run has set aside.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// Makes the next master that is set aside start a new run.
  void finish_run(bool is_from_restore = false);

  /// Deletes a run's masters for good.
  void discard(const HeldRun& run) const;

 private:
  [[nodiscard]] int last_number() const;
  [[nodiscard]] std::filesystem::path folder_of(int number) const { return folder_ / std::to_string(number); }
  void start_run(int number);

  std::filesystem::path folder_;
  Settings settings_;
  std::mutex mutex_;
  std::optional<int> number_;
  std::size_t count_ = 0;
};

}  // namespace tilewright

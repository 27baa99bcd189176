#pragma once

#include <map>
#include <vector>

#include "core/digest.hpp"
#include "core/shots/screenshot_name.hpp"
#include "core/tiles/tile_index.hpp"
#include "world/map_table.hpp"

namespace tilewright {

/// What tells one capture from another. Each part is empty where it is not known.
struct CaptureName {
  std::optional<std::string> prefix;
  std::string map;
  std::string extent;
  std::optional<Degrees> fov;

  static CaptureName of(std::optional<std::string> prefix, const std::optional<WorldMap>& map,
                        std::optional<Degrees> fov);

  /// Describes how this capture differs from `earlier`, such as: the prefix "arland" and not "everon".
  [[nodiscard]] std::optional<std::string> difference_from(const CaptureName& earlier) const;
};

/// A LOD 0 master that cannot be made again.
struct OnlyCopy {
  NamedPosition camera;
  Digest input;  ///< The screenshot's digest. The record does not apply to a master with another input.
  CaptureName capture;
  /// The digests of the reshoots that `restore` undid, the latest last. Builds must skip each of them.
  std::vector<Digest> turned_down;
  /// False if `restore` put back a master of a tile set, a mosaic or one large picture. `camera` then has a
  /// tile's numbers, and messages say "tile" and not "screenshot".
  bool is_of_screenshot = true;

  [[nodiscard]] bool turns_down(Digest reshoot) const;
};

using OnlyCopyList = std::map<TileIndex, OnlyCopy>;

/// The work folder's record of its only copies.
class OnlyCopies {
 public:
  static constexpr std::string_view file_name = "only-copies.jsonl";

  OnlyCopies() = default;
  /// Reads the record in `folder`, if there is one. Throws Error if a later release wrote it.
  explicit OnlyCopies(const std::filesystem::path& folder);

  [[nodiscard]] const OnlyCopyList& all() const { return list_; }
  [[nodiscard]] bool is_on_disk() const { return is_on_disk_; }
  [[nodiscard]] bool is_damaged() const { return is_damaged_; }

  // What `replace` and `add` write survives a power cut once they return.
  void replace(const OnlyCopyList& list) const;
  /// Appends one record. It is thread-safe, and must follow `replace`, which writes the file's header.
  void add(TileIndex tile, const OnlyCopy& copy) const;

 private:
  std::filesystem::path folder_;
  OnlyCopyList list_;
  bool is_on_disk_ = false;
  bool is_damaged_ = false;
};

}  // namespace tilewright

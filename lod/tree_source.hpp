#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "core/journal.hpp"
#include "core/tile_flow.hpp"

namespace tilewright {

struct TreeSettings {
  /// These two replace what map.json says, or the defaults of 100 m and (-50, -50).
  std::optional<Metres> step;
  std::optional<WorldPoint> origin;
  std::optional<int> tile_size;
};

/// LOD 0 tiles from a published tree, <lod>/<x>/<z>/tile.<ext>. Its coarser levels are not used.
class TreeSource : public TileSource {
 public:
  /// The folder that holds the levels, if `folder` is a tree or a site with one.
  static std::optional<std::filesystem::path> find_in(const std::filesystem::path& folder);

  TreeSource(std::filesystem::path tree, const TreeSettings& settings, Journal& journal);

  [[nodiscard]] TileGrid grid() const override { return grid_; }
  [[nodiscard]] Digest recipe() const override;
  [[nodiscard]] std::vector<OfferedTile> tiles() const override;
  [[nodiscard]] std::string file_of(TileIndex tile) const override;
  OpenedTile open(TileIndex tile) override;

 private:
  std::filesystem::path tree_;
  Journal& journal_;
  std::map<TileIndex, std::string> files_;
  int stored_size_ = 0;
  bool resized_ = false;
  TileGrid grid_;
};

}  // namespace tilewright

#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "core/image/colour.hpp"
#include "core/io/journal.hpp"
#include "core/tiles/tile_flow.hpp"

namespace tilewright {

/// Up to `count` of the tiles, in a scattered order. A tile's rank depends on its index alone, so a few more
/// tiles barely change the sample.
std::vector<TileIndex> scattered_sample(std::vector<TileIndex> tiles, std::size_t count);

/// For each channel, the level that `share` of the colours lie below. There must be some.
Colour channel_quantiles(const std::vector<Colour>& colours, double share);

/// Reduces each LOD 0 tile to a few numbers. The journal keeps them, so an unchanged tile is not decoded.
class TileStatistics : public TileSink {
 public:
  using Numbers = std::vector<int>;

  struct Statistic {
    std::string_view name;
    /// A digest of all that the numbers depend on besides the pixels, including the code's version.
    Digest settings;
    std::function<Numbers(const TilePixels&)> compute;
  };

  /// In a dry run, a tile that the journal does not know gets no numbers.
  TileStatistics(Statistic statistic, Journal& journal, bool dry_run)
      : statistic_(std::move(statistic)), journal_(journal), dry_run_(dry_run) {}

  void accept(const Tile& tile) override;

  [[nodiscard]] const std::map<TileIndex, Numbers>& values() const { return values_; }

 private:
  Statistic statistic_;
  Journal& journal_;
  bool dry_run_;
  std::mutex mutex_;
  std::map<TileIndex, Numbers> values_;
};

}  // namespace tilewright

#pragma once

#include <map>
#include <mutex>

#include "core/tiles/tile_flow.hpp"

namespace tilewright {

/// Makes tiles of one grey each, and counts how often each is rendered.
class FakeSource : public TileSource {
 public:
  static constexpr int tile_size = 8;

  [[nodiscard]] TileGrid grid() const override { return {.tile_size = tile_size}; }
  [[nodiscard]] Digest recipe() const override { return key_of("fake"); }
  [[nodiscard]] std::string file_of(TileIndex /*tile*/) const override { return "fake.png"; }
  [[nodiscard]] int levels_in_rows() const override { return row_levels; }

  [[nodiscard]] std::vector<OfferedTile> tiles() const override {
    std::vector<OfferedTile> offered;
    offered.reserve(greys.size());
    for (const auto& [tile, grey] : greys)
      offered.push_back({tile, {Provenance::Kind::screenshot, tile.x, tile.z}});
    return offered;
  }

  [[nodiscard]] std::vector<TileIndex> waits_for(TileIndex tile) const override {
    std::vector<TileIndex> others = TileRange{tile.moved(-reach, -reach), tile.moved(reach, reach)}.tiles();
    std::erase(others, tile);
    return others;
  }

  OpenedTile open(TileIndex tile) override {
    if (damaged.contains(tile)) throw InputError(file_of(tile), "is damaged", "Shoot it again");
    return {key_of(tile, greys.at(tile)), [this, tile] { return render(tile); }};
  }

  std::map<TileIndex, int> greys;
  std::set<TileIndex> damaged;
  int reach = 0;  ///< A tile needs the inputs up to this many steps away.
  int row_levels = 0;
  std::map<TileIndex, int> renders;

 private:
  TilePixels render(TileIndex tile) {
    Image image({tile_size, tile_size}, Image::rgb);
    std::ranges::fill(image.bytes(), static_cast<std::uint8_t>(greys.at(tile)));
    const std::lock_guard lock(mutex_);
    ++renders[tile];
    return {std::move(image)};
  }

  std::mutex mutex_;
};

}  // namespace tilewright

#pragma once

// The compress stage turns masters into the tiles of a site. Start with SiteSink, below, which receives each
// tile from the walk, by way of splitting_sink.hpp. tile_encoder.hpp makes a tile's file, shade/ adds a
// hillshade, and sea/ skips or paints the sea.

#include <atomic>
#include <mutex>
#include <set>

#include "compress/sea/painted_sea.hpp"
#include "compress/shade/shade.hpp"
#include "compress/tile_encoder.hpp"
#include "core/reporter.hpp"
#include "core/site/site_files.hpp"
#include "core/site/tile_layout.hpp"

namespace tilewright {

/// How a site's tiles are chosen, painted, encoded and named.
struct SiteTiles {
  TileLayout layout;
  Encoding encoding;
  Colour background;
  /// The LOD 0 tiles to skip. A parent is skipped when all its children are.
  std::set<TileIndex> open_sea;
  TileGrid grid;
  std::optional<Shade> shade;
  std::optional<PaintedSea> painted_sea;
};

/// Encodes the tiles that a site lacks, or whose pixels or settings have changed.
class SiteSink : public TileSink {
 public:
  SiteSink(const SiteTiles& settings, SiteFiles& site, Journal& journal, RebuildPolicy policy,
           Reporter& reporter);

  void accept(const Tile& tile) override;

  /// The tiles that belong in the site.
  [[nodiscard]] const std::set<TileId>& tiles() const { return wanted_; }
  [[nodiscard]] std::size_t written() const { return written_; }
  /// How many tiles were skipped as open sea, over all levels.
  [[nodiscard]] std::size_t skipped() const { return skipped_; }

 private:
  bool is_blank(const Tile& tile);
  bool is_wanted(TileId tile, bool is_blank);
  std::string_view reason_to_encode(const std::string& name, Digest key);
  [[nodiscard]] Bytes file_of(const Tile& tile) const;
  bool encode(const Tile& tile, const std::string& name, Digest key);

  const SiteTiles& settings_;
  SiteFiles& site_;
  Journal& journal_;
  RebuildPolicy policy_;
  Reporter& reporter_;
  Digest recipe_;

  std::mutex mutex_;
  std::set<TileId> wanted_;
  std::set<TileId> has_wanted_child_;
  std::set<TileId> has_sea_child_;
  std::atomic<std::size_t> written_ = 0;
  std::atomic<std::size_t> skipped_ = 0;
};

}  // namespace tilewright

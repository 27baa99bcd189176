#pragma once

#include <functional>
#include <vector>

#include "core/digest.hpp"
#include "core/image.hpp"
#include "core/tile_grid.hpp"

// The two ends of the pyramid walk. Both are called from several threads at once.
namespace tilewright {

/// How a run treats what earlier runs left.
struct RebuildPolicy {
  bool force = false;    ///< Make everything that can be made.
  bool dry_run = false;  ///< Decide, but decode and write nothing.
  bool explain = false;  ///< Note why each tile is made.
};

struct TilePixels {
  Image image;
  /// The JPEG file that `image` was decoded from, if a site may take it unchanged.
  Bytes jpeg;
};

/// Which input a LOD 0 tile shows, in terms that no setting changes.
struct Provenance {
  enum class Kind { screenshot, tree_tile, picture };

  Kind kind = Kind::screenshot;
  std::int64_t x = 0;  ///< The numbers in the input's name.
  std::int64_t z = 0;
  friend auto operator<=>(const Provenance&, const Provenance&) = default;
};

struct OfferedTile {
  TileIndex index;
  Provenance from;
};

/// A LOD 0 tile that is identified but not yet decoded.
struct OpenedTile {
  Digest input;
  std::function<TilePixels()> render;
};

/// Makes LOD 0 tiles.
class TileSource {
 public:
  TileSource() = default;
  TileSource(const TileSource&) = delete;
  TileSource& operator=(const TileSource&) = delete;
  virtual ~TileSource() = default;

  [[nodiscard]] virtual TileGrid grid() const = 0;
  /// Stands for every setting that affects the pixels, and for the version of the code that makes them.
  [[nodiscard]] virtual Digest recipe() const = 0;
  [[nodiscard]] virtual std::vector<OfferedTile> tiles() const = 0;
  /// The file that a tile is made from.
  [[nodiscard]] virtual std::string file_of(TileIndex tile) const = 0;
  /// True if tiles are only cheap row by row from the north.
  [[nodiscard]] virtual bool is_streamed() const { return false; }

  /// This and `render` throw InputError for a damaged input.
  virtual OpenedTile open(TileIndex tile) = 0;
};

/// A tile of any level, as the walk hands it on.
struct Tile {
  TileId id;
  Digest content;  ///< Equal for equal pixels.
  /// Costs a decode unless the tile was just made, so a sink that is up to date should not call it.
  std::function<const TilePixels&()> pixels;
};

/// Takes each tile once, children before their parent.
class TileSink {
 public:
  TileSink() = default;
  TileSink(const TileSink&) = delete;
  TileSink& operator=(const TileSink&) = delete;
  virtual ~TileSink() = default;

  virtual void accept(const Tile& tile) = 0;
};

}  // namespace tilewright

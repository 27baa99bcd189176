#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/digest.hpp"
#include "core/image.hpp"
#include "core/screenshot_name.hpp"
#include "core/tile_grid.hpp"
#include "core/tile_surface.hpp"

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
  TileSurface surface;  ///< Only at LOD 0, and only with --relief.
};

/// Which input a LOD 0 tile shows, in terms that no setting changes.
struct Provenance {
  /// A `filled` tile has no screenshot of its own, and is made from those around it.
  enum class Kind { screenshot, tree_tile, picture, filled };

  Kind kind = Kind::screenshot;
  std::int64_t x = 0;  ///< The numbers in the input's name.
  std::int64_t z = 0;

  static Provenance of(CameraPosition camera, Kind kind = Kind::screenshot) {
    return {kind, camera.x, camera.z};
  }
  /// Nothing unless it is a screenshot.
  [[nodiscard]] std::optional<CameraPosition> camera() const {
    return kind == Kind::screenshot ? std::optional(CameraPosition{x, z}) : std::nullopt;
  }
  friend auto operator<=>(const Provenance&, const Provenance&) = default;
};

struct OfferedTile {
  TileIndex index;
  Provenance from;
};

/// All but its own input that shapes a tile: other screenshots, heights, its gain.
struct Surroundings {
  Digest key;
  /// A bit for each neighbour that `key` knows only by its master, since its screenshot is gone.
  unsigned lacking = 0;

  /// Whether a tile made in these is as good as one that could be made in those.
  [[nodiscard]] bool would_do_for(const Surroundings& now) const {
    return key == now.key && (lacking & ~now.lacking) == 0;
  }
};

/// A LOD 0 tile that is identified but not yet decoded.
struct OpenedTile {
  Digest input;
  std::function<TilePixels()> render;
  Surroundings surroundings;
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
  /// Tiles are cheapest row by row from the north, within each subtree of this many levels.
  [[nodiscard]] virtual int levels_in_rows() const { return 0; }
  /// The other tiles that must be made before this one's input can go. The relation is mutual.
  [[nodiscard]] virtual std::vector<TileIndex> waits_for(TileIndex /*tile*/) const { return {}; }

  /// A hint that the tile will soon be opened.
  virtual void expect(TileIndex /*tile*/) const {}
  /// This and `render` throw InputError for a damaged input.
  virtual OpenedTile open(TileIndex tile) = 0;
  /// For a tile whose input is missing or damaged. Its `render` throws InputError if no other shows it
  /// either.
  virtual std::optional<OpenedTile> open_stand_in(TileIndex /*tile*/) { return std::nullopt; }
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

#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "core/digest.hpp"
#include "core/error.hpp"
#include "core/image/image.hpp"
#include "core/shots/screenshot_name.hpp"
#include "core/tiles/tile_grid.hpp"
#include "core/tiles/tile_surface.hpp"

// This folder describes tiles: their numbers (tile_index.hpp), their place in the world (tile_grid.hpp) and
// their levels (pyramid.hpp). Start with this file, which has the two ends of the pyramid walk: a TileSource
// makes the finest tiles, and a TileSink receives all of them. Both are called from several threads at once.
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
  TileSurface surface;  ///< Empty except at LOD 0 with --relief.
};

/// Which input a LOD 0 tile shows, in terms that no setting changes.
struct Provenance {
  /// A `filled` tile has no screenshot of its own, and is made from those around it. A `mosaic` tile is cut
  /// across a grid of pictures, and has its own numbers. So has a `picture` tile, which is cut from a source
  /// that is one input: any tile's digest stands for all of them, and another source supersedes them all.
  enum class Kind { screenshot, tree_tile, picture, filled, mosaic };

  Kind kind = Kind::screenshot;
  double x = 0;  ///< The numbers in the input's name.
  double z = 0;

  Provenance() = default;
  template <typename Number>
  Provenance(Kind of_kind, Number east, Number north)
      : kind(of_kind), x(static_cast<double>(east)), z(static_cast<double>(north)) {}

  static Provenance of(NamedPosition camera, Kind kind = Kind::screenshot) {
    return {kind, camera.x, camera.z};
  }
  [[nodiscard]] NamedPosition position() const { return {x, z}; }

  /// The camera's position, or nullopt if the input is no screenshot.
  [[nodiscard]] std::optional<NamedPosition> camera() const {
    return kind == Kind::screenshot ? std::optional(NamedPosition{x, z}) : std::nullopt;
  }
  friend auto operator<=>(const Provenance&, const Provenance&) = default;
};

struct OfferedTile {
  TileIndex index;
  Provenance from;
};

/// What shapes a tile besides its own input: other screenshots, the heights and its gain.
struct Dependencies {
  Digest key;
  /// A bit for each neighbour that `key` knows only by its master, since its screenshot is gone.
  unsigned missing_neighbours = 0;
  /// The tile's screenshot was not checked, because --keep-suspect was given.
  bool is_unchecked = false;

  /// Whether a tile that was made with these dependencies is as good as one that could be made `now`.
  [[nodiscard]] bool satisfies(const Dependencies& now) const {
    return key == now.key && (missing_neighbours & ~now.missing_neighbours) == 0;
  }
};

/// A LOD 0 tile that is identified but not yet decoded.
struct OpenedTile {
  Digest input;
  std::function<TilePixels()> render;
  Dependencies dependencies;
};

/// Makes LOD 0 tiles.
class TileSource {
 public:
  TileSource() = default;
  TileSource(const TileSource&) = delete;
  TileSource& operator=(const TileSource&) = delete;
  virtual ~TileSource() = default;

  [[nodiscard]] virtual TileGrid grid() const = 0;
  /// A digest of every setting that affects the pixels, and of the version of the code that makes them.
  [[nodiscard]] virtual Digest recipe() const = 0;

  /// The recipes of the same settings in earlier releases. An only copy with one of these is used as it is.
  [[nodiscard]] virtual std::set<Digest> older_recipes() const { return {}; }
  [[nodiscard]] virtual std::vector<OfferedTile> tiles() const = 0;
  /// The file that a tile is made from.
  [[nodiscard]] virtual std::string file_of(TileIndex tile) const = 0;
  /// The cells of the grid of pictures that a tile draws on, whether or not they have a picture.
  [[nodiscard]] virtual TileRange cells_under(TileIndex tile) const { return {tile, tile}; }

  /// The damaged inputs that were met so far. A tile can have several, and `render` throws only one.
  [[nodiscard]] virtual std::vector<InputError> faults() const { return {}; }

  /// If above 0, tiles are cheapest to make row by row from the north, in strips 2 to this power wide.
  [[nodiscard]] virtual int levels_in_rows() const { return 0; }
  /// The tiles that must be made before this tile's input may be deleted. The relation is mutual.
  [[nodiscard]] virtual std::vector<TileIndex> waits_for(TileIndex /*tile*/) const { return {}; }

  /// A hint that the tile will soon be opened.
  virtual void expect(TileIndex /*tile*/) const {}
  /// Identifies a tile's input. Both `open` and the result's `render` throw InputError if it is damaged.
  virtual OpenedTile open(TileIndex tile) = 0;
  /// Opens a tile whose own input is missing or damaged, to be filled from its neighbours. `render` throws
  /// InputError if none of them shows its ground.
  virtual std::optional<OpenedTile> open_stand_in(TileIndex /*tile*/) { return std::nullopt; }
};

/// A source whose recipe is its settings under a version of its code.
class VersionedSource : public TileSource {
 public:
  [[nodiscard]] virtual int version() const = 0;
  [[nodiscard]] virtual Digest recipe_at(int version) const = 0;

  [[nodiscard]] Digest recipe() const final { return recipe_at(version()); }
  [[nodiscard]] std::set<Digest> older_recipes() const final {
    std::set<Digest> recipes;
    for (int older = 1; older < version(); ++older) recipes.insert(recipe_at(older));
    return recipes;
  }
};

/// A tile of any level, as the walk hands it on.
struct Tile {
  TileId id;
  Digest content;  ///< A digest of the pixels.
  /// Costs a decode unless the tile was just made, so a sink that is up to date should not call it.
  std::function<const TilePixels&()> pixels;
};

/// Receives each tile once, children before their parent.
class TileSink {
 public:
  TileSink() = default;
  TileSink(const TileSink&) = delete;
  TileSink& operator=(const TileSink&) = delete;
  virtual ~TileSink() = default;

  virtual void accept(const Tile& tile) = 0;
};

}  // namespace tilewright

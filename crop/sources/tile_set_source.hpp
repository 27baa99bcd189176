#pragma once

#include "core/tiles/tile_flow.hpp"
#include "crop/sources/mosaic.hpp"

namespace tilewright {

/// LOD 0 tiles from the square tiles of a finished map, one for one.
class TileSetSource : public VersionedSource {
 public:
  /// `stored` has the size of the set's own tiles, which `tile_size` resamples.
  TileSetSource(const GridPictures& pictures, const TileGrid& stored, std::optional<int> tile_size,
                std::optional<Balance> balance);

  [[nodiscard]] TileGrid grid() const override { return enlarger_.settings().cut.grid; }
  [[nodiscard]] int version() const override;
  [[nodiscard]] Digest recipe_at(int version) const override;
  [[nodiscard]] std::vector<OfferedTile> tiles() const override;
  [[nodiscard]] std::string file_of(TileIndex tile) const override;
  OpenedTile open(TileIndex tile) override;

 private:
  TilePixels render(TileIndex tile, const PictureFile& file);

  /// Returns false if the tile is left as it is, so that its JPEG can still pass through.
  bool even_out(TileIndex tile, Image& image) const;

  GridPictures pictures_;
  int stored_size_;
  bool is_resized_;
  /// An enlarged tile needs its neighbours' pixels, or its edges would show as a step. A reduced one does
  /// not.
  Mosaic enlarger_;
};

}  // namespace tilewright

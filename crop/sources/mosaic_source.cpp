#include "crop/sources/mosaic_source.hpp"

#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Raise it when the same pictures and settings give other pixels.
constexpr int mosaic_version = 1;

}  // namespace

int MosaicSource::version() const { return mosaic_version; }

Digest MosaicSource::recipe_at(int version) const {
  const Mosaic::Settings& settings = mosaic_.settings();
  const auto& [cells, pitch, padding] = settings.shape;
  return key_of("mosaic", version, mosaic_.pictures().lattice().key(), settings.frame, pitch.x.value,
                pitch.z.value, padding, padding == Padding{} ? TileRange{} : cells, settings.cut.span.x.value,
                settings.cut.span.z.value, grid().tile_size, settings.alpha, settings.balance.has_value());
}

std::vector<OfferedTile> MosaicSource::tiles() const {
  std::set<TileIndex> indices;
  for (const TileIndex cell : mosaic_.pictures().cells()) {
    for (const TileIndex tile : mosaic_.tiles_over(cell).tiles()) indices.insert(tile);
  }
  std::vector<OfferedTile> tiles;
  tiles.reserve(indices.size());
  for (const TileIndex tile : indices) tiles.push_back({tile, {Provenance::Kind::mosaic, tile.x, tile.z}});
  return tiles;
}

std::string MosaicSource::file_of(TileIndex tile) const {
  const GridPictures& pictures = mosaic_.pictures();
  for (const TileIndex cell : cells_under(tile).tiles()) {
    if (pictures.has(cell)) return to_text(pictures.path_of(cell));
  }
  return to_text(pictures.files().folder);
}

// Reading ahead one of a tile's pictures is enough, since the others lie under the tiles beside it.
void MosaicSource::expect(TileIndex tile) const {
  const TileIndex cell = cells_under(tile).north_east;
  if (mosaic_.tiles_over(cell).south_west == tile) mosaic_.pictures().expect(cell);
}

OpenedTile MosaicSource::opened(TileIndex tile, Mosaic::OnDamage on_damage) {
  return {key_of(mosaic_.content_under(tile), on_damage),
          [this, tile, on_damage] { return TilePixels{mosaic_.draw(tile, on_damage)}; },
          {.key = mosaic_.exposure_under(tile), .is_unchecked = is_unchecked_}};
}

std::optional<OpenedTile> MosaicSource::open_stand_in(TileIndex tile) {
  return opened(tile, Mosaic::OnDamage::leave_hole);
}

}  // namespace tilewright

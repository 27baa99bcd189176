#include "crop/sources/tile_set_source.hpp"

#include <fmt/core.h>

#include "core/image/resample.hpp"
#include "core/text/text.hpp"
#include "crop/balance/apply_exposure.hpp"

namespace tilewright {
namespace {

/// Raise it when the same tiles and settings give other pixels.
constexpr int tree_version = 2;

Mosaic::Settings one_for_one(const GridPictures& pictures, const TileGrid& stored, int tile_size,
                             std::optional<Balance> balance) {
  const Pixels side{1.0 * stored.tile_size};
  return {{stored.tile_size, stored.tile_size},
          {TileRange::around(pictures.cells()), {side, side}},
          {{side, side}, {stored.step, stored.origin, tile_size}},
          Alpha::keep,
          nullptr,
          std::move(balance)};
}

}  // namespace

TileSetSource::TileSetSource(const GridPictures& pictures, const TileGrid& stored,
                             std::optional<int> tile_size, std::optional<Balance> balance)
    : pictures_(pictures),
      stored_size_(stored.tile_size),
      is_resized_(tile_size),
      enlarger_(pictures,
                one_for_one(pictures, stored, tile_size.value_or(stored.tile_size), std::move(balance))) {}

int TileSetSource::version() const { return tree_version; }

Digest TileSetSource::recipe_at(int version) const {
  const Digest recipe = key_of(enlarger_.settings().balance ? "balanced tree" : "tree", version, stored_size_,
                               grid().tile_size, is_resized_);
  const bool keeps_numbers = pictures_.lattice().key() == CameraGrid{{1, 1}}.key();
  return keeps_numbers ? recipe : key_of(recipe, pictures_.lattice().key());
}

std::vector<OfferedTile> TileSetSource::tiles() const {
  std::vector<OfferedTile> tiles;
  for (const auto& [name, file] : pictures_.files().shots)
    tiles.push_back({pictures_.lattice().tile_of(name), Provenance::of(name, Provenance::Kind::tree_tile)});
  return tiles;
}

std::string TileSetSource::file_of(TileIndex tile) const { return to_text(pictures_.path_of(tile)); }

OpenedTile TileSetSource::open(TileIndex tile) {
  auto picture = std::make_shared<InputPicture>(pictures_.open(tile));
  const std::optional<Balance>& balance = enlarger_.settings().balance;
  Digest key;
  if (grid().tile_size > stored_size_) {
    key = enlarger_.content_under(tile);
    if (balance) key = key_of(key, enlarger_.exposure_under(tile));
  } else if (balance) {
    key = exposure_key(*balance, pictures_.lattice().camera_of(tile));
  }
  return {picture->digest(), [this, tile, picture] { return render(tile, picture->file()); }, {key}};
}

bool TileSetSource::even_out(TileIndex tile, Image& image) const {
  const std::optional<Balance>& balance = enlarger_.settings().balance;
  const NamedPosition name = pictures_.lattice().camera_of(tile);
  if (!balance || !is_correction_visible(*balance, name)) return false;
  correct_exposure(image, {-0.5, -0.5, 1, 1}, 1, *balance, name);
  return true;
}

TilePixels TileSetSource::render(TileIndex tile, const PictureFile& file) {
  if (file.size() != PixelSize{stored_size_, stored_size_}) {
    throw InputError(file.path(),
                     fmt::format("it is {} pixels and the others are {}x{}", to_text(file.size()),
                                 stored_size_, stored_size_),
                     "Replace it with a tile of that size");
  }
  const int size = grid().tile_size;
  if (size > stored_size_) return {enlarger_.draw(tile, Mosaic::OnDamage::fail)};

  TilePixels pixels{file.read_all(Alpha::keep), {}};
  const bool is_changed = even_out(tile, pixels.image);
  const Pixels side{1.0 * stored_size_};
  if (size < stored_size_) pixels.image = resample(pixels.image, {{0}, {0}, side, side}, {size, size});
  if (!is_resized_ && !is_changed && file.can_pass_through()) append(pixels.jpeg, file.bytes());
  return pixels;
}

}  // namespace tilewright

#include "crop/ortho/ortho_source.hpp"

#include "core/error.hpp"
#include "core/image/image_matrix.hpp"
#include "crop/balance/apply_exposure.hpp"
#include "crop/ortho/projection.hpp"

namespace tilewright {
namespace {

/// Fills the transparent pixels of `image` from `more`. Returns whether any are left.
bool lay_under(Image& image, const Image& more) {
  const std::span<std::uint8_t> bytes = image.bytes();
  bool has_gaps = false;
  for (std::size_t pixel = 0; pixel < bytes.size(); pixel += Image::rgba) {
    if (bytes[pixel + 3] == 0) std::copy_n(&more.bytes()[pixel], Image::rgba, &bytes[pixel]);
    has_gaps |= bytes[pixel + 3] == 0;
  }
  return has_gaps;
}

}  // namespace

TileGrid ortho_grid(const Capture& capture, const CropSettings& settings) {
  return {capture.place.step.x, settings.origin.value_or(capture.place.origin),
          settings.tile_size.value_or(static_cast<int>(std::lround(settings.pitch.x.value)))};
}

OrthoSource::OrthoSource(ShotLibrary& shots, const CropSettings& settings, const Relief* relief,
                         std::optional<Balance> balance)
    : ScreenshotSource(shots.capture(), settings),
      shots_(shots),
      relief_(relief),
      balance_(std::move(balance)) {}

TileGrid OrthoSource::grid() const { return ortho_grid(shots_.capture(), settings()); }

int OrthoSource::version() const { return ortho_version; }

Digest OrthoSource::recipe_at(int version) const {
  const Capture& capture = shots_.capture();
  return key_of("ortho", version, capture.lattice().key(), capture.frame, settings().pitch.x.value,
                grid().tile_size, relief_ != nullptr ? relief_->name() : "level", balance_.has_value());
}

// With rows of 32 tiles, each screenshot is decoded 34 / 32 times on average, and the walk holds about 64
// tiles.
int OrthoSource::levels_in_rows() const { return relief_ != nullptr ? 5 : 0; }

std::vector<TileIndex> OrthoSource::waits_for(TileIndex tile) const {
  // Any of the eight tiles around may be a hole that this screenshot fills. When a screenshot two steps away
  // arrives, the one between is matched again, which needs this one too.
  std::vector<TileIndex> around;
  for (int east = -2; east <= 2 && relief_ != nullptr; ++east) {
    for (int north = std::abs(east) - 2; north <= 2 - std::abs(east); ++north) {
      if (east != 0 || north != 0) around.push_back(tile.moved(east, north));
    }
  }
  return around;
}

NamedPosition OrthoSource::position_of(TileIndex camera) const {
  return shots_.capture().lattice().camera_of(camera);
}

void OrthoSource::add_to(Dependencies& dependencies, CameraView view) const {
  dependencies.key =
      key_of(dependencies.key, balance_ ? exposure_key(*balance_, position_of(view.camera)) : Digest{},
             relief_ != nullptr ? relief_->key(view.camera) : Digest{});
  std::vector<TileIndex> cameras = relief_ != nullptr ? relief_->partners(view) : std::vector<TileIndex>{};
  if (view.camera != view.tile) cameras.push_back(view.camera);
  for (const TileIndex camera : cameras) {
    Digest content;
    try {
      content = shots_.digest(camera);
    } catch (const InputError&) {
      // The damage is reported when that screenshot's tile is made.
    }
    dependencies.key = key_of(dependencies.key, camera, content);
    if (!shots_.is_on_disk(camera))
      dependencies.missing_neighbours |= 1U
                                         << (3 * (camera.z - view.tile.z + 1) + camera.x - view.tile.x + 1);
  }
}

TilePixels OrthoSource::draw(CameraView view, int margin, Alpha alpha) const {
  const Projection projection{view,
                              relief_ != nullptr ? relief_->find(view) : InverseDepths(),
                              shots_.pitch(),
                              grid().tile_size,
                              margin,
                              balance_ ? &*balance_ : nullptr,
                              position_of(view.camera)};
  const ShotLibrary::Part part = relief_ != nullptr ? relief_->part_for(view) : ShotLibrary::Part::own_tile;
  return {project(*shots_.load(view.camera, part), projection, alpha),
          {},
          relief_ != nullptr ? projection.ground.surface() : TileSurface()};
}

OpenedTile OrthoSource::open(TileIndex tile) {
  OpenedTile opened{shots_.digest(tile), [this, tile] { return draw({tile, tile}, 0, Alpha::ignore); }};
  add_to(opened.dependencies, {tile, tile});
  opened.dependencies.is_unchecked = settings().is_unchecked;
  return opened;
}

Image OrthoSource::with_margin(TileIndex tile, int margin) const {
  return draw({tile, tile}, margin, Alpha::keep).image;
}

std::optional<OpenedTile> OrthoSource::open_stand_in(TileIndex tile) {
  std::vector<CameraView> views;
  // A screenshot is wider than high, so those to the sides see most.
  for (const TileIndex camera : {tile.moved(-1, 0), tile.moved(1, 0), tile.moved(0, 1), tile.moved(0, -1)}) {
    if (relief_ != nullptr && shots_.has(camera)) views.push_back({camera, tile});
  }
  if (views.empty()) return std::nullopt;
  OpenedTile opened{{}, [this, views] { return fill(views); }};
  for (const CameraView view : views) add_to(opened.dependencies, view);
  return opened;
}

TilePixels OrthoSource::fill(const std::vector<CameraView>& views) const {
  std::optional<TilePixels> filled;
  for (const CameraView view : views) {
    try {
      if (!shots_.is_on_disk(view.camera)) continue;
      const TilePixels seen = draw(view, 0, Alpha::keep);
      if (!filled) filled = seen;
      if (!lay_under(filled->image, seen.image)) break;
    } catch (const InputError&) {
      continue;  // The damage is reported when that screenshot's tile is made.
    }
  }
  // A sliver from the edge of a cropped screenshot is not worth a tile.
  constexpr double min_share = 0.1;
  if (!filled || cv::mean(as_matrix(filled->image))[3] < min_share * 255) {
    throw InputError(shots_.capture().files().folder, "has no screenshot that shows a hole", "Shoot it");
  }
  filled->image = without_needless_alpha(std::move(filled->image));
  return *std::move(filled);
}

}  // namespace tilewright

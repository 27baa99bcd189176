#include "export/index/thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/jpeg/jpeg_writer.hpp"
#include "core/image/resample.hpp"
#include "export/site/published_tiles.hpp"

namespace tilewright {
namespace {

/// A picture of some ground, onto which tiles are drawn one at a time, so that any number may be.
class ThumbnailCanvas {
 public:
  ThumbnailCanvas(const WorldRect& ground, PixelSize size, Colour background)
      : pixel_(
            std::min((ground.east - ground.west) / size.width, (ground.north - ground.south) / size.height)),
        west_((ground.west + ground.east - pixel_ * size.width) / 2.0),
        north_((ground.south + ground.north + pixel_ * size.height) / 2.0),
        image_(size, Image::rgb) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) std::ranges::copy(background, image_.at(x, y));
    }
  }

  [[nodiscard]] Metres pixel() const { return pixel_; }
  [[nodiscard]] const Image& image() const { return image_; }

  void draw(const PublishedTiles& tiles, TileAddress tile) {
    const WorldRect ground = tiles.manifest().ground_of(tile);
    const auto edge = [&](Metres offset, int most) {
      return static_cast<int>(std::clamp<double>(std::round(offset / pixel_), 0, most));
    };
    const int left = edge(ground.west - west_, image_.width());
    const int top = edge(north_ - ground.north, image_.height());
    const PixelSize size{edge(ground.east - west_, image_.width()) - left,
                         edge(north_ - ground.south, image_.height()) - top};
    if (size.area() == 0) return;

    const Image picture = tiles.picture(tile);
    const Metres tile_pixel = (ground.east - ground.west) / picture.width();
    const auto in_tile = [&](Metres length) { return Pixels{length / tile_pixel}; };
    const Image part =
        resample(picture,
                 {in_tile(west_ + pixel_ * left - ground.west), in_tile(ground.north - north_ + pixel_ * top),
                  in_tile(pixel_ * size.width), in_tile(pixel_ * size.height)},
                 size);
    for (int y = 0; y < size.height; ++y)
      copy_pixels(part.at(0, y), part.channels(), image_.at(left, top + y), Image::rgb, size.width);
  }

 private:
  Metres pixel_;
  Metres west_;
  Metres north_;
  Image image_;
};

/// The coarsest level that has tiles and is at least as fine as `pixel`, or else the finest.
int lod_for_thumbnail(const Manifest& site, Metres pixel) {
  int chosen = 0;
  for (const TileAddress tile : site.tiles()) {
    const int lod = site.lod_of(tile);
    if (site.grid.step * (1 << lod) / site.grid.tile_size <= pixel) chosen = std::max(chosen, lod);
  }
  return chosen;
}

Bytes thumbnail_of_layer(const PublishedTiles& tiles, PixelSize size) {
  const Manifest& manifest = tiles.manifest();
  ThumbnailCanvas canvas(manifest.view.value_or(manifest.bounds), size, manifest.background);
  const int lod = lod_for_thumbnail(manifest, canvas.pixel());
  for (const TileAddress tile : manifest.tiles()) {
    if (manifest.lod_of(tile) == lod) canvas.draw(tiles, tile);
  }
  return encode_jpeg(canvas.image(), {.quality = 85});
}

}  // namespace

Bytes thumbnail_of(const SiteFiles& site, const Manifest& manifest, PixelSize size) {
  const std::vector<SiteLayer>& named = manifest.layers.named;
  if (manifest.layers.first || named.empty()) return thumbnail_of_layer(PublishedTiles(site, manifest), size);
  const auto base = std::ranges::find(named, false, &SiteLayer::is_transparent);
  const SiteLayer& shown = base == named.end() ? named.front() : *base;
  return thumbnail_of_layer(OpenedSite(site.folder() / shown.path()).tiles, size);
}

}  // namespace tilewright

#include "crop/sources/mosaic.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/image/resample.hpp"
#include "crop/sources/mosaic_cell.hpp"
#include "crop/sources/mosaic_layout.hpp"

namespace tilewright {
namespace {

/// How many decoded cells to keep for the tiles beside them. Four can meet in one tile, whatever their size.
std::size_t cells_to_keep(PerAxis<Pixels> pitch) {
  constexpr std::size_t budget_bytes = 100'000'000;
  const auto cell_bytes =
      static_cast<std::size_t>(std::max(1.0, pitch.x.value * pitch.z.value)) * Image::rgba;
  return std::clamp<std::size_t>(budget_bytes / cell_bytes, 5, 256);
}

/// Copies a part of one picture into another, adding or dropping alpha.
void paste(const Image& from, cv::Point corner, Image& to, const PixelRect& place) {
  for (int y = 0; y < place.height; ++y)
    copy_pixels(from.at(corner.x, corner.y + y), from.channels(), to.at(place.left, place.top + y),
                to.channels(), place.width);
}

Image blank_image(PixelSize size, int channels) {
  Image image(size, channels);
  std::ranges::fill(image.bytes(), 0);
  return image;
}

}  // namespace

Mosaic::Mosaic(GridPictures pictures, Settings settings)
    : pictures_(std::move(pictures)),
      settings_(std::move(settings)),
      decoded_(cells_to_keep(settings_.shape.pitch)) {}

MosaicLayout Mosaic::layout() const { return {settings_.shape, settings_.cut}; }

TileRange Mosaic::tiles_over(TileIndex cell) const { return layout().tiles_over(cell); }

TileRange Mosaic::cells_under(TileIndex tile) const { return layout().cells_under(tile); }

Digest Mosaic::content_under(TileIndex tile) {
  Digest key;
  for (const TileIndex cell : cells_under(tile).tiles()) {
    if (!pictures_.has(cell)) continue;
    std::unique_lock lock(mutex_);
    if (!digests_.contains(cell)) {
      lock.unlock();
      const Digest digest = pictures_.digest_at(pictures_.lattice().camera_of(cell)).value_or(Digest{});
      lock.lock();
      digests_.try_emplace(cell, digest);
    }
    key = key_of(key, cell, digests_[cell]);
  }
  return key;
}

Digest Mosaic::exposure_under(TileIndex tile) const {
  if (!settings_.balance) return {};
  const auto& [response, shots] = *settings_.balance;
  Digest key = response.key();
  for (const TileIndex cell : cells_under(tile).tiles()) {
    if (const auto exposure = shots.find(pictures_.lattice().camera_of(cell)); exposure != shots.end())
      key = key_of(key, exposure->second.key());
  }
  return key;
}

std::shared_ptr<const DecodedCell> Mosaic::load(TileIndex cell) {
  std::unique_lock lock(mutex_);
  if (const auto fault = faults_.find(cell); fault != faults_.end()) throw InputError(fault->second);
  lock.unlock();
  try {
    const int margin = layout().has_whole_pitch() ? 0 : layout().reach();
    return decoded_.get(cell, [&] { return decode_cell(pictures_, settings_, cell, margin); });
  } catch (const InputError& fault) {
    lock.lock();
    faults_.emplace(cell, fault);
    throw;
  }
}

Mosaic::DecodedCells Mosaic::load_under(TileIndex tile, OnDamage on_damage) {
  std::vector<TileIndex> cells = cells_under(tile).tiles();
  // Neighbouring tiles start with different pictures, so that their workers seldom wait for one decode.
  if ((tile.x + tile.z) % 2 != 0) std::ranges::reverse(cells);
  DecodedCells loaded;
  std::optional<InputError> failure;
  for (const TileIndex cell : cells) {
    try {
      if (pictures_.has(cell)) loaded[cell] = load(cell);
    } catch (const InputError& fault) {
      if (layout().place_in_tile(cell, tile).size().area() > 0) failure = fault;
    }
  }
  if (failure && (on_damage == OnDamage::fail || loaded.empty())) throw InputError(*failure);
  return loaded;
}

/// Cells that may not overlap are joined first, so that resampling draws on the pixels across each seam.
Image Mosaic::joined_and_resampled(TileIndex tile, const DecodedCells& loaded) const {
  const cv::Rect2d area = layout().area_of_tile(tile);
  const int more = layout().reach();
  const CanvasPoint corner(std::floor(area.x) - more, std::floor(area.y) - more);
  const cv::Rect whole(0, 0, cvCeil(area.width) + 1 + 2 * more, cvCeil(area.height) + 1 + 2 * more);
  const bool has_alpha =
      std::ranges::any_of(loaded, [](const auto& entry) { return entry.second->image.has_alpha(); });
  Image joined = blank_image({whole.width, whole.height}, has_alpha ? Image::rgba : Image::rgb);
  // The first pass lays each cell with a rim of repeated edge pixels, which shows where it has no neighbour.
  for (const int rim : {more, 0}) {
    for (const auto& [cell, decoded] : loaded) {
      const cv::Rect place(cv::Point(decoded->corner - corner),
                           cv::Size(decoded->image.width(), decoded->image.height()));
      const cv::Rect part = place & whole;
      const cv::Rect rimmed = grown_within(part, rim, whole.size());
      if (part.empty()) continue;
      Image piece({rimmed.width, rimmed.height}, decoded->image.channels());
      cv::copyMakeBorder(as_matrix(decoded->image)(part - place.tl()), as_matrix(piece), part.y - rimmed.y,
                         rimmed.br().y - part.br().y, part.x - rimmed.x, rimmed.br().x - part.br().x,
                         cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
      paste(piece, {}, joined, to_pixel_rect(rimmed));
    }
  }
  const int size = settings_.cut.grid.tile_size;
  return resample(joined, {{area.x - corner.x}, {area.y - corner.y}, {area.width}, {area.height}},
                  {size, size});
}

Image Mosaic::draw(TileIndex tile, OnDamage on_damage) {
  const DecodedCells loaded = load_under(tile, on_damage);
  const int size = settings_.cut.grid.tile_size;
  std::size_t opaque = 0;
  for (const auto& [cell, decoded] : loaded)
    opaque += decoded->image.has_alpha() ? 0 : layout().place_in_tile(cell, tile).size().area();
  const PixelSize square{size, size};
  Image image = opaque == square.area() ? Image(square, Image::rgb) : blank_image(square, Image::rgba);

  const cv::Rect2d area = layout().area_of_tile(tile);
  const Image joined =
      layout().has_whole_pitch() && !layout().copies_pixels() ? joined_and_resampled(tile, loaded) : Image();
  for (const auto& [cell, decoded] : loaded) {
    const PixelRect place = layout().place_in_tile(cell, tile);
    if (place.size().area() == 0) continue;
    const cv::Point2d scale(area.width / size, area.height / size);
    const cv::Point2d in_decoded =
        area.tl() + cv::Point2d(place.left * scale.x, place.top * scale.y) - decoded->corner;
    if (layout().copies_pixels()) {
      paste(decoded->image, in_decoded, image, place);
    } else if (layout().has_whole_pitch()) {
      paste(joined, {place.left, place.top}, image, place);
    } else {
      FractionalRect part{{in_decoded.x}, {in_decoded.y}, {place.width * scale.x}, {place.height * scale.y}};
      const PixelRect window = window_for_resampling(part, place.size(), decoded->image.size());
      part.left.value -= window.left;
      part.top.value -= window.top;
      paste(resample(decoded->image.cropped(window), part, place.size()), {}, image, place);
    }
  }
  return without_needless_alpha(std::move(image));
}

Image Mosaic::with_margin(TileIndex cell, PixelSize margin) const {
  const DecodedCell decoded =
      decode_cell(pictures_, settings_, cell, settings_.frame.width + settings_.frame.height);
  const auto [across, down] = settings_.shape.pitch;
  const PixelSize size{cvRound(across.value) + 2 * margin.width, cvRound(down.value) + 2 * margin.height};
  const cv::Point2d corner =
      cv::Point2d(cell.x * across.value - margin.width, -(cell.z + 1.0) * down.value - margin.height) -
      decoded.corner;
  const Image drawn = resample(
      decoded.image,
      {{corner.x}, {corner.y}, across + Pixels{2.0 * margin.width}, down + Pixels{2.0 * margin.height}},
      size);

  const cv::Rect shown =
      cv::Rect(cv::Point(-corner), cv::Size(decoded.image.width(), decoded.image.height())) &
      cv::Rect(0, 0, size.width, size.height);
  Image image = blank_image(size, Image::rgba);
  paste(drawn, shown.tl(), image, to_pixel_rect(shown));
  return image;
}

Image Mosaic::cell_alone(TileIndex cell) const {
  DecodedCell decoded = decode_cell(pictures_, settings_, cell, 0);
  const PixelSize size = settings_.frame;
  const PixelSize shown = decoded.image.size();
  if (shown == size) return std::move(decoded.image);
  const cv::Point corner =
      decoded.corner - CanvasPoint(1.0 * cell.x * size.width, -(cell.z + 1.0) * size.height);
  Image image = blank_image(size, Image::rgba);
  paste(decoded.image, {}, image, {corner.x, corner.y, shown.width, shown.height});
  return image;
}

std::vector<InputError> Mosaic::faults() const {
  const std::lock_guard lock(mutex_);
  std::vector<InputError> all;
  all.reserve(faults_.size());
  for (const auto& [cell, fault] : faults_) all.push_back(fault);
  return all;
}

}  // namespace tilewright

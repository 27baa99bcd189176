#include "crop/sources/mosaic.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/image/resample.hpp"
#include "core/text/text.hpp"
#include "crop/checks/frame_check.hpp"

// The canvas is all cells side by side, in the pictures' pixels: x east and y south, from the south-west
// corner of cell (0, 0).
namespace tilewright {
namespace {

constexpr int default_mosaic_tile = 512;
/// Decoded cells are kept for the tiles beside them. Four can meet in one tile, whatever their size.
constexpr std::size_t kept_view_bytes = 100'000'000;
constexpr std::size_t min_kept_views = 5;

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

PixelRect to_pixel_rect(const cv::Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

}  // namespace

MosaicCut cut_for(const GridShape& shape, const PictureGrid& place, std::optional<int> tile_size,
                  std::optional<Metres> tile_step) {
  PerAxis<double> density{shape.pitch.x.value / place.step.x.value, shape.pitch.z.value / place.step.z.value};
  // Rounded names make square pixels seem a little oblong. That is no reason to resample while it adds up to
  // less than a pixel.
  const int farthest_row =
      1 + std::max(std::abs(shape.cells.south_west.z), std::abs(shape.cells.north_east.z));
  if (std::abs(density.z / density.x - 1) * shape.pitch.z.value * farthest_row < 1) density.z = density.x;
  const double finest = std::max(density.x, density.z);

  const double size = tile_size   ? *tile_size
                      : tile_step ? std::round(tile_step->value * finest)
                                  : default_mosaic_tile;
  const Metres step = tile_step.value_or(finest == density.x ? place.step.x * size / shape.pitch.x.value
                                                             : Metres{size / finest});
  if (size < limits::smallest_tile || size > limits::largest_tile ||
      step.value * finest > limits::picture_side) {
    throw Error(fmt::format("a tile of {} m would span {:.0f} px of the pictures, and a tile has {} to {} px",
                            step.value, step.value * finest, limits::smallest_tile, limits::largest_tile),
                "Give another --tile-step");
  }
  const auto span = [&](double pixels_a_metre) {
    return Pixels{std::abs(step.value * pixels_a_metre - size) < 1e-6 ? size : step.value * pixels_a_metre};
  };
  const WorldPoint origin{place.origin.x + Metres{shape.padding.west / density.x},
                          place.origin.z + Metres{shape.padding.south / density.z}};
  const auto tidy = [](Metres length) {
    return Metres{std::abs(std::remainder(length.value, 1)) < 1e-9 ? std::round(length.value) + 0.0
                                                                   : length.value};
  };
  return {{span(density.x), span(density.z)},
          {step, {tidy(origin.x), tidy(origin.z)}, static_cast<int>(size)}};
}

struct Mosaic::Area : cv::Rect2d {};

/// Part of a picture.
struct Mosaic::View {
  Image image;
  cv::Point2d corner;  ///< On the canvas.
};

struct Mosaic::Slot {
  TileIndex cell;
  std::mutex mutex;
  std::optional<View> view;
};

/// Without its padding.
Mosaic::Area Mosaic::area_of_cell(TileIndex cell) const {
  const auto& [cells, pitch, padding] = settings_.shape;
  const int west = cell.x == cells.south_west.x ? padding.west : 0;
  const int east = cell.x == cells.north_east.x ? padding.east : 0;
  const int south = cell.z == cells.south_west.z ? padding.south : 0;
  const int north = cell.z == cells.north_east.z ? padding.north : 0;
  return {{cell.x * pitch.x.value + west, -(cell.z + 1.0) * pitch.z.value + north,
           pitch.x.value - west - east, pitch.z.value - north - south}};
}

Mosaic::Area Mosaic::area_of_tile(TileIndex tile) const {
  const auto [across, down] = settings_.cut.span;
  const Padding& padding = settings_.shape.padding;
  return {{padding.west + tile.x * across.value, -padding.south - (tile.z + 1.0) * down.value, across.value,
           down.value}};
}

bool Mosaic::has_whole_pitch() const {
  const auto [across, down] = settings_.shape.pitch;
  return across.value == std::round(across.value) && down.value == std::round(down.value);
}

bool Mosaic::copies_pixels() const {
  const MosaicCut& cut = settings_.cut;
  return has_whole_pitch() && cut.span.is_square() && cut.span.x.value == cut.grid.tile_size;
}

int Mosaic::reach() const {
  const MosaicCut& cut = settings_.cut;
  return copies_pixels() ? 0
                         : 1 + resampling_reach(std::max(cut.span.x, cut.span.z).value / cut.grid.tile_size);
}

TileRange Mosaic::tiles_over(TileIndex cell) const {
  const Area area = area_of_cell(cell);
  const Area first = area_of_tile({0, 0});
  // A tile shows a cell only if the centre of some pixel lies in it.
  const double half_pixel = 0.5 / settings_.cut.grid.tile_size;
  const auto from = [&](double tiles) { return saturated_index(std::floor(tiles + half_pixel)); };
  const auto to = [&](double tiles) { return saturated_index(std::ceil(tiles - half_pixel)) - 1; };
  return {{from((area.x - first.x) / first.width), from((first.br().y - area.br().y) / first.height)},
          {to((area.br().x - first.x) / first.width), to((first.br().y - area.y) / first.height)}};
}

TileRange Mosaic::cells_under(TileIndex tile) const {
  const Area area = area_of_tile(tile);
  const auto [across, down] = settings_.shape.pitch;
  const int more = has_whole_pitch() ? reach() : 0;
  const auto from = [&](double edge, Pixels pitch) {
    return saturated_index(std::floor((edge - more) / pitch.value));
  };
  const auto to = [&](double edge, Pixels pitch) {
    return saturated_index(std::ceil((edge + more) / pitch.value)) - 1;
  };
  return TileRange{{from(area.x, across), from(-area.br().y, down)},
                   {to(area.br().x, across), to(-area.y, down)}}
      .overlap(settings_.shape.cells);
}

/// The tile's pixels whose centres lie in the cell. Its sides may be 0.
PixelRect Mosaic::place_in_tile(TileIndex cell, TileIndex tile) const {
  const int size = settings_.cut.grid.tile_size;
  const Area inner = area_of_cell(cell);
  const Area outer = area_of_tile(tile);
  const auto pixel = [&](double from_edge, double span) {
    // The allowance gives both cells at a seam the same answer despite rounding.
    return static_cast<int>(std::clamp(std::ceil(from_edge / span * size - 0.5 - 1e-5), 0.0, 1.0 * size));
  };
  const int left = pixel(inner.x - outer.x, outer.width);
  const int top = pixel(inner.y - outer.y, outer.height);
  return {left, top, pixel(inner.br().x - outer.x, outer.width) - left,
          pixel(inner.br().y - outer.y, outer.height) - top};
}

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
  const auto& [vignette, shots] = *settings_.balance;
  Digest key = key_of(vignette.weights[0], vignette.weights[1], vignette.weights[2], vignette.weights[3]);
  for (const TileIndex cell : cells_under(tile).tiles()) {
    if (const auto exposure = shots.find(pictures_.lattice().camera_of(cell)); exposure != shots.end())
      key = key_of(key, exposure->second.key());
  }
  return key;
}

/// A crop lies in the middle of the frame, and a picture that ends with the map lies at its start.
PixelRect Mosaic::place_in_frame(TileIndex cell, const PictureFile& file) const {
  const PixelSize size = file.size();
  const PixelSize frame = settings_.frame;
  if (pictures_.picture_of(cell)->is_crop)
    return {(frame.width - size.width) >> 1, (frame.height - size.height) >> 1, size.width, size.height};
  const auto& [cells, pitch, padding] = settings_.shape;
  const bool ends_in_north = cell.z == cells.north_east.z && pictures_.lattice().first_row == FirstRow::south;
  const bool may_be_narrow = cell.x == cells.north_east.x && pictures_.files().naming.counts_cells;
  const bool may_be_low =
      pictures_.files().naming.counts_cells && (ends_in_north || cell.z == cells.south_west.z);
  if ((size.width == frame.width || (may_be_narrow && size.width < frame.width)) &&
      (size.height == frame.height || (may_be_low && size.height < frame.height))) {
    return {0, ends_in_north ? frame.height - size.height : 0, size.width, size.height};
  }
  throw InputError(file.path(),
                   fmt::format("it is {} pixels and the others are {}", to_text(size), to_text(frame)),
                   "Replace it with a picture of that size");
}

Mosaic::View Mosaic::decode(TileIndex cell, int margin) const {
  const PictureFile file = pictures_.file_of(cell);
  const PixelRect place = place_in_frame(cell, file);
  const auto [across, down] = settings_.shape.pitch;
  const auto before_cell = [&](int side, Pixels pitch) {
    return has_whole_pitch() ? std::floor((side - pitch.value) / 2) : (side - pitch.value) / 2;
  };
  const cv::Point2d file_corner(
      cell.x * across.value - before_cell(settings_.frame.width, across) + place.left,
      -(cell.z + 1.0) * down.value - before_cell(settings_.frame.height, down) + place.top);

  const cv::Rect2d needed = area_of_cell(cell) - file_corner;
  const cv::Rect whole(0, 0, place.width, place.height);
  if (needed.x < -0.5 || needed.y < -0.5 || needed.br().x > whole.width + 0.5 ||
      needed.br().y > whole.height + 0.5) {
    throw InputError(
        file.path(),
        fmt::format("it is {} pixels, which is less than its part of the map", to_text(file.size())),
        "Check the pitch, or supply the whole picture");
  }
  const cv::Rect window =
      whole & cv::Rect(cv::Point(cvFloor(needed.x) - margin, cvFloor(needed.y) - margin),
                       cv::Point(cvCeil(needed.br().x) + margin, cvCeil(needed.br().y) + margin));
  View view{file.read(to_pixel_rect(window), settings_.alpha), file_corner + cv::Point2d(window.tl())};
  if (settings_.check != nullptr && file.size() == settings_.frame)
    settings_.check->check(cell, file, view.image, to_pixel_rect(window));
  if (settings_.balance) correct_exposure(cell, view);
  return view;
}

void Mosaic::correct_exposure(TileIndex cell, View& view) const {
  constexpr int nodes = 96;
  const auto& [vignette, shots] = settings_.balance.value();
  const auto known = shots.find(pictures_.lattice().camera_of(cell));
  const ExposureCorrection exposure = known != shots.end() ? known->second : ExposureCorrection{};
  const auto [across, down] = settings_.shape.pitch;
  cv::Mat1f factors(nodes, nodes);
  for (int row = 0; row < nodes; ++row) {
    for (int column = 0; column < nodes; ++column) {
      const double x =
          (view.corner.x + (column + 0.5) * view.image.width() / nodes) / across.value - (cell.x + 0.5);
      const double y =
          (view.corner.y + (row + 0.5) * view.image.height() / nodes) / down.value + (cell.z + 0.5);
      factors(row, column) =
          static_cast<float>(std::exp(-std::clamp(vignette.at(x, y) + exposure.at(x, y), -4.0, 4.0)));
    }
  }
  cv::resize(factors, factors, {view.image.width(), view.image.height()}, 0, 0, cv::INTER_LINEAR);
  std::uint8_t* pixel = view.image.at(0, 0);
  for (const float factor : std::span(factors[0], factors.total())) {
    for (int channel = 0; channel < Image::rgb; ++channel)
      pixel[channel] = cv::saturate_cast<std::uint8_t>(static_cast<float>(pixel[channel]) * factor);
    pixel += view.image.channels();
  }
}

std::shared_ptr<const Mosaic::View> Mosaic::view_of(TileIndex cell) {
  std::unique_lock lock(mutex_);
  if (const auto fault = faults_.find(cell); fault != faults_.end()) throw InputError(fault->second);
  if (const auto kept = std::ranges::find(slots_, cell, [](const auto& slot) { return slot->cell; });
      kept != slots_.end()) {
    slots_.splice(slots_.begin(), slots_, kept);
  } else {
    slots_.push_front(std::make_shared<Slot>());
    slots_.front()->cell = cell;
    constexpr std::size_t max_views = 256;
    const auto [across, down] = settings_.shape.pitch;
    const auto view_bytes = static_cast<std::size_t>(across.value * down.value) * Image::rgba;
    if (slots_.size() > std::clamp(kept_view_bytes / view_bytes, min_kept_views, max_views))
      slots_.pop_back();
  }
  const std::shared_ptr<Slot> slot = slots_.front();
  lock.unlock();

  const std::lock_guard decoding(slot->mutex);
  try {
    if (!slot->view) slot->view = decode(cell, has_whole_pitch() ? 0 : reach());
  } catch (const InputError& fault) {
    lock.lock();
    faults_.emplace(cell, fault);
    throw;
  }
  return {slot, &*slot->view};
}

std::map<TileIndex, std::shared_ptr<const Mosaic::View>> Mosaic::views_under(TileIndex tile,
                                                                             OnDamage on_damage) {
  std::vector<TileIndex> cells = cells_under(tile).tiles();
  // Neighbouring tiles start with different pictures, so that their workers seldom wait for one decode.
  if ((tile.x + tile.z) % 2 != 0) std::ranges::reverse(cells);
  std::map<TileIndex, std::shared_ptr<const View>> views;
  std::optional<InputError> failure;
  for (const TileIndex cell : cells) {
    try {
      if (pictures_.has(cell)) views[cell] = view_of(cell);
    } catch (const InputError& fault) {
      if (place_in_tile(cell, tile).size().area() > 0) failure = fault;
    }
  }
  if (failure && (on_damage == OnDamage::fail || views.empty())) throw InputError(*failure);
  return views;
}

/// Cells that may not overlap are joined first, so that resampling draws on the pixels across each seam.
Image Mosaic::joined_and_resampled(TileIndex tile,
                                   const std::map<TileIndex, std::shared_ptr<const View>>& views) const {
  const Area area = area_of_tile(tile);
  const int more = reach();
  const cv::Point2d corner(std::floor(area.x) - more, std::floor(area.y) - more);
  const cv::Rect whole(0, 0, cvCeil(area.width) + 1 + 2 * more, cvCeil(area.height) + 1 + 2 * more);
  const bool has_alpha =
      std::ranges::any_of(views, [](const auto& entry) { return entry.second->image.has_alpha(); });
  Image joined = blank_image({whole.width, whole.height}, has_alpha ? Image::rgba : Image::rgb);
  // Where a cell has no neighbour its edge goes on, so a first pass lays each with a rim of repeats.
  for (const int rim : {more, 0}) {
    for (const auto& [cell, view] : views) {
      const cv::Rect place(cv::Point(view->corner - corner),
                           cv::Size(view->image.width(), view->image.height()));
      const cv::Rect part = place & whole;
      const cv::Rect rimmed = (part + cv::Size(2 * rim, 2 * rim) - cv::Point(rim, rim)) & whole;
      if (part.empty()) continue;
      Image piece({rimmed.width, rimmed.height}, view->image.channels());
      cv::copyMakeBorder(as_matrix(view->image)(part - place.tl()), as_matrix(piece), part.y - rimmed.y,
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
  const std::map<TileIndex, std::shared_ptr<const View>> views = views_under(tile, on_damage);
  const int size = settings_.cut.grid.tile_size;
  std::size_t opaque = 0;
  for (const auto& [cell, view] : views)
    opaque += view->image.has_alpha() ? 0 : place_in_tile(cell, tile).size().area();
  const PixelSize square{size, size};
  Image image = opaque == square.area() ? Image(square, Image::rgb) : blank_image(square, Image::rgba);

  const Area area = area_of_tile(tile);
  const Image joined = has_whole_pitch() && !copies_pixels() ? joined_and_resampled(tile, views) : Image();
  for (const auto& [cell, view] : views) {
    const PixelRect place = place_in_tile(cell, tile);
    if (place.size().area() == 0) continue;
    const cv::Point2d scale(area.width / size, area.height / size);
    const cv::Point2d in_view =
        area.tl() + cv::Point2d(place.left * scale.x, place.top * scale.y) - view->corner;
    if (copies_pixels()) {
      paste(view->image, in_view, image, place);
    } else if (has_whole_pitch()) {
      paste(joined, {place.left, place.top}, image, place);
    } else {
      FractionalRect part{{in_view.x}, {in_view.y}, {place.width * scale.x}, {place.height * scale.y}};
      const PixelRect window = window_for_resampling(part, place.size(), view->image.size());
      part.left.value -= window.left;
      part.top.value -= window.top;
      paste(resample(view->image.cropped(window), part, place.size()), {}, image, place);
    }
  }
  return without_needless_alpha(std::move(image));
}

Image Mosaic::with_margin(TileIndex cell, PixelSize margin) const {
  const View view = decode(cell, settings_.frame.width + settings_.frame.height);
  const auto [across, down] = settings_.shape.pitch;
  const PixelSize size{cvRound(across.value) + 2 * margin.width, cvRound(down.value) + 2 * margin.height};
  const cv::Point2d corner =
      cv::Point2d(cell.x * across.value - margin.width, -(cell.z + 1.0) * down.value - margin.height) -
      view.corner;
  const Image drawn = resample(
      view.image,
      {{corner.x}, {corner.y}, across + Pixels{2.0 * margin.width}, down + Pixels{2.0 * margin.height}},
      size);

  const cv::Rect shown = cv::Rect(cv::Point(-corner), cv::Size(view.image.width(), view.image.height())) &
                         cv::Rect(0, 0, size.width, size.height);
  Image image = blank_image(size, Image::rgba);
  paste(drawn, shown.tl(), image, to_pixel_rect(shown));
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

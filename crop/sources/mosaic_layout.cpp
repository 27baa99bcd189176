#include "crop/sources/mosaic_layout.hpp"

#include "core/image/resample.hpp"

namespace tilewright {

cv::Rect2d MosaicLayout::area_of_cell(TileIndex cell) const {
  const auto& [cells, pitch, padding] = shape;
  const int west = cell.x == cells.south_west.x ? padding.west : 0;
  const int east = cell.x == cells.north_east.x ? padding.east : 0;
  const int south = cell.z == cells.south_west.z ? padding.south : 0;
  const int north = cell.z == cells.north_east.z ? padding.north : 0;
  return {cell.x * pitch.x.value + west, -(cell.z + 1.0) * pitch.z.value + north, pitch.x.value - west - east,
          pitch.z.value - north - south};
}

cv::Rect2d MosaicLayout::area_of_tile(TileIndex tile) const {
  const auto [across, down] = cut.span;
  const Padding& padding = shape.padding;
  return {padding.west + tile.x * across.value, -padding.south - (tile.z + 1.0) * down.value, across.value,
          down.value};
}

bool MosaicLayout::has_whole_pitch() const {
  const auto [across, down] = shape.pitch;
  return across.value == std::round(across.value) && down.value == std::round(down.value);
}

bool MosaicLayout::copies_pixels() const {
  return has_whole_pitch() && cut.span.is_square() && cut.span.x.value == cut.grid.tile_size;
}

int MosaicLayout::reach() const {
  return copies_pixels() ? 0
                         : 1 + resampling_reach(std::max(cut.span.x, cut.span.z).value / cut.grid.tile_size);
}

TileRange MosaicLayout::tiles_over(TileIndex cell) const {
  const cv::Rect2d area = area_of_cell(cell);
  const cv::Rect2d first = area_of_tile({0, 0});
  // A tile shows a cell only if the centre of some pixel lies in it.
  const double half_pixel = 0.5 / cut.grid.tile_size;
  const auto from = [&](double tiles) { return saturated_index(std::floor(tiles + half_pixel)); };
  const auto to = [&](double tiles) { return saturated_index(std::ceil(tiles - half_pixel)) - 1; };
  return {{from((area.x - first.x) / first.width), from((first.br().y - area.br().y) / first.height)},
          {to((area.br().x - first.x) / first.width), to((first.br().y - area.y) / first.height)}};
}

TileRange MosaicLayout::cells_under(TileIndex tile) const {
  const cv::Rect2d area = area_of_tile(tile);
  const auto [across, down] = shape.pitch;
  const int more = has_whole_pitch() ? reach() : 0;
  const auto from = [&](double edge, Pixels pitch) {
    return saturated_index(std::floor((edge - more) / pitch.value));
  };
  const auto to = [&](double edge, Pixels pitch) {
    return saturated_index(std::ceil((edge + more) / pitch.value)) - 1;
  };
  return TileRange{{from(area.x, across), from(-area.br().y, down)},
                   {to(area.br().x, across), to(-area.y, down)}}
      .overlap(shape.cells);
}

PixelRect MosaicLayout::place_in_tile(TileIndex cell, TileIndex tile) const {
  const int size = cut.grid.tile_size;
  const cv::Rect2d inner = area_of_cell(cell);
  const cv::Rect2d outer = area_of_tile(tile);
  const auto pixel = [&](double from_edge, double span) {
    // The allowance gives both cells at a seam the same answer despite rounding.
    return static_cast<int>(std::clamp(std::ceil(from_edge / span * size - 0.5 - 1e-5), 0.0, 1.0 * size));
  };
  const int left = pixel(inner.x - outer.x, outer.width);
  const int top = pixel(inner.y - outer.y, outer.height);
  return {left, top, pixel(inner.br().x - outer.x, outer.width) - left,
          pixel(inner.br().y - outer.y, outer.height) - top};
}

}  // namespace tilewright

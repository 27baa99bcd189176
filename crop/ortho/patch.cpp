#include "crop/ortho/patch.hpp"

#include <bit>
#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "crop/balance/apply_exposure.hpp"
#include "crop/ortho/projection.hpp"

namespace tilewright {
namespace {

/// Whatever stands higher than this share of the altitude is an obstacle to a cut. It is about 2 m.
constexpr double obstacle_height = 0.002;
constexpr int obstacle_level = 100;

cv::Rect2d ground_under(const Lattice& pixels) {
  return {pixels.first - cv::Point2d(0.5, 0.5) * pixels.spacing, cv::Size2d(pixels.size) * pixels.spacing};
}

/// A block is about two cells wide, and a power of two.
int block_for(const ShotLibrary& shots, int tile_size) {
  const double two_cells = 2 * pixels_a_cell(shots.capture().frame) * tile_size / shots.pitch().value;
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(cvRound(two_cells), 1))));
}

/// Widens a range of a tile's pixels to whole blocks. The tile is `tiles` from the map's origin.
cv::Range in_whole_blocks(double from, double to, int tiles, int tile_size, int block) {
  const auto phase = static_cast<int>((std::int64_t{tiles} * tile_size) % block);
  return {cvFloor((from * tile_size + phase) / block) * block - phase,
          cvCeil((to * tile_size + phase) / block) * block - phase};
}

void add_guides(Patch& patch, const Surface& surface, const Lattice& pixels, int block) {
  const Lattice blocks{pixels.first + cv::Point2d(block - 1, block - 1) / 2 * pixels.spacing,
                       pixels.spacing * block, pixels.size / block};
  cv::Mat1b grey;
  cv::cvtColor(as_matrix(patch.colours), grey, cv::COLOR_RGB2GRAY);
  for (; grey.cols > blocks.size.width;) cv::resize(grey, grey, grey.size() / 2, 0, 0, cv::INTER_AREA);
  cv::Mat is_land;
  cv::resize(surface.is_measured, is_land, blocks.size, 0, 0, cv::INTER_NEAREST);
  cv::dilate(is_land, is_land, cv::Mat(), {-1, -1}, 2);
  patch.brightness = grey & is_land;

  const cv::Mat1f height(surface.inverse_depths.sampled_on(blocks) - surface.ground.sampled_on(blocks));
  height.convertTo(patch.obstacles, CV_8U, obstacle_level / obstacle_height, -obstacle_level);
  cv::min(patch.obstacles, obstacle_level, patch.obstacles);
  if (!patch.is_shown.empty()) {
    cv::Mat1b is_shown;
    cv::resize(patch.is_shown, is_shown, blocks.size, 0, 0, cv::INTER_NEAREST);
    patch.obstacles.setTo(255, ~is_shown);
  }
  // Walls and hidden ground lie just outside a roof.
  cv::dilate(patch.obstacles, patch.obstacles, cv::Mat());
}

void add_nodes(Patch& patch, const Surface& surface, View view) {
  constexpr int middle = TileSurface::nodes / 2;
  const int side = view.is_quarter() ? middle + 1 : TileSurface::nodes;
  const Lattice all{cv::Point2d(view.offset()) - cv::Point2d(0.5, 0.5), 0.5 / middle};
  const Lattice nodes = all.cut({view.east > 0 ? middle : 0, view.south > 0 ? middle : 0, side, side});
  patch.inverse_depths = surface.inverse_depths.sampled_on(nodes);
  patch.is_measured.create(nodes.size);
  const Lattice points = surface.inverse_depths.lattice();
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      patch.is_measured(row, column) = surface.is_measured(points.nearest(nodes.place_of(row, column)));
    }
  }
  if (surface.is_ground_known) patch.is_measured = 255;
}

}  // namespace

PatchPainter::PatchPainter(ShotLibrary& shots, const Relief* relief, const Balance* balance, int tile_size)
    : shots_(shots),
      relief_(relief),
      balance_(balance),
      tile_size_(tile_size),
      block_(block_for(shots, tile_size)) {}

Lattice PatchPainter::pixels_of(View view, const cv::Rect& place) const {
  const double spacing = 1.0 / tile_size_;
  return Lattice{cv::Point2d(view.offset()) + cv::Point2d(1, 1) * (spacing / 2 - 0.5), spacing}.cut(place);
}

Patch PatchPainter::drawn(View view, const cv::Rect& place, const MatchedView& matched) const {
  const Lattice pixels = pixels_of(view, place);
  auto [colours, is_shown] = project(matched, pixels, shots_.pitch());
  if (balance_ != nullptr) {
    correct_exposure(colours, ground_under(pixels), cv::mean(matched.surface.ground.values)[0], *balance_,
                     shots_.capture().lattice().camera_of(view.camera));
  }
  if (cv::countNonZero(is_shown) == place.area()) is_shown.release();
  return {place, std::move(colours), is_shown};
}

Patch PatchPainter::draw(View view) const {
  const cv::Rect2d in_tile =
      relief_->margins().ground_of(view) - cv::Point2d(view.offset()) + cv::Point2d(0.5, 0.5);
  const cv::Range columns = in_whole_blocks(in_tile.x, in_tile.br().x, view.tile.x, tile_size_, block_);
  const cv::Range rows = in_whole_blocks(in_tile.y, in_tile.br().y, -view.tile.z, tile_size_, block_);
  const cv::Rect place(columns.start, rows.start, columns.size(), rows.size());
  const Lattice pixels = pixels_of(view, place);

  const MatchedView matched = relief_->find(view, ground_under(pixels));
  Patch patch = drawn(view, place, matched);
  add_guides(patch, matched.surface, pixels, block_);
  add_nodes(patch, matched.surface, view);
  return patch;
}

Patch PatchPainter::draw_alone(TileIndex tile, int margin) const {
  const View view{tile, tile};
  const cv::Rect place(-margin, -margin, tile_size_ + 2 * margin, tile_size_ + 2 * margin);
  if (relief_ == nullptr) {
    const auto part = margin == 0 ? ShotLibrary::Part::level_tile : ShotLibrary::Part::own_tile;
    return drawn(view, place, {Surface::level({{}, 1, {1, 1}}), shots_.load(tile, part)});
  }
  const MatchedView terrain = relief_->find(view, ground_under(pixels_of(view, place)));
  Patch patch = drawn(view, place, terrain);
  add_nodes(patch, terrain.surface, view);
  return patch;
}

}  // namespace tilewright

#include "topo/sheet.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "topo/draw/contour_labels.hpp"
#include "topo/draw/feature_drawing.hpp"
#include "topo/draw/ground.hpp"

namespace tilewright {
namespace {

/// Raise it when the same input and settings give other pixels.
constexpr int sheet_version = 1;

Digest key_of_ground(const SheetSettings& settings, const Heights& heights) {
  const auto& [west, south, east, north] = settings.bounds;
  const Digest samples = digest_of({reinterpret_cast<const std::uint8_t*>(heights.samples.data()),
                                    std::span(heights.samples).size_bytes()});
  return key_of("sheet", sheet_version, digest_of_fonts(), samples, heights.columns,
                heights.north_west.x.value, heights.north_west.z.value, heights.cell_x.value,
                heights.cell_z.value, west.value, south.value, east.value, north.value, settings.pixel.value,
                settings.sea_level.value, settings.shade_strength, settings.is_transparent);
}

void refuse_too_many_contours(const TerrainSummary& summary, Metres interval) {
  const Metres range = summary.highest - std::max(summary.lowest, summary.sea_level);
  if (range / interval <= ContourPlan::most_heights) return;
  throw UsageError(
      fmt::format("the land spans {:.0f} m of height, which would make more than {} contours of {} m. Check "
                  "--height-scale, "
                  "or give a larger --contours",
                  range.value, ContourPlan::most_heights, interval.value));
}

/// Makes the pixels off the map an obstacle, so that no number is cut by the map's edge.
void block_outside(PixelRect map, Canvas& canvas) {
  const PixelRect window = canvas.window();
  for (int y = window.top; y < window.bottom(); ++y) {
    for (int x = window.left; x < window.right(); ++x) {
      if (!lies_on({1.0 * x, 1.0 * y}, map)) canvas.row(y)[Image::rgba * (x - window.left) + 3] = 255;
    }
  }
}

std::vector<SheetPath> rooms_of(std::span<const Label> labels, std::span<const SpotHeight> spots) {
  std::vector<SheetPath> rooms;
  rooms.reserve(labels.size() + spots.size());
  for (const Label& label : labels) rooms.push_back(label.room());
  for (const SpotHeight& spot : spots) rooms.push_back(spot.label.room());
  return rooms;
}

}  // namespace

Sheet::Sheet(SheetSettings settings, Heights heights, std::vector<Feature> features)
    : settings_(std::move(settings)),
      heights_(std::move(heights)),
      summary_(heights_, settings_.sea_level),
      feature_counts_(count_kinds(features)),
      features_(std::move(features)) {
  const Digest ground = key_of_ground(settings_, heights_);
  SheetScale scale{{settings_.bounds.west, settings_.bounds.south}, settings_.pixel};
  double zoom = settings_.finest_zoom;
  for (const Metres interval :
       contour_intervals(heights_, summary_, scale.pixel, settings_.levels, settings_.contour_interval)) {
    refuse_too_many_contours(summary_, interval);
    Symbols symbols = restyled(default_symbols(scale.pixel, settings_.is_transparent), settings_.styles,
                               zoom--, settings_.is_transparent);
    symbols.open_sea = settings_.open_sea.value_or(symbols.open_sea);
    const Digest key = key_of(ground, scale.pixel.value, interval.value, key_of_terrain_symbols(symbols));
    levels_.push_back({scale, interval, std::move(symbols), ContourPlan(summary_, interval), key});
    scale.pixel = scale.pixel * 2;
  }
}

Colour Sheet::surroundings() const {
  constexpr Colour margin_of_sheet{0xe4, 0xe2, 0xdc};
  return summary_.is_island ? open_sea_colour() : margin_of_sheet;
}

bool Sheet::is_open_sea(int lod, PixelRect window) const {
  constexpr int longest_label = 48;  // The height of an islet this many pixels away may reach the window.
  const Level& own = level(lod);
  return is_all_open_sea(heights_, summary_, own.scale.ground_of(grown(window, longest_label))) &&
         features_.visible_in(window, own.scale, own.symbols).empty();
}

Digest Sheet::key(int lod, PixelRect window) const {
  const Level& own = level(lod);
  // A sum, because the order of the features does not matter.
  std::uint64_t features = 0;
  for (const VisibleFeature& feature :
       features_.visible_in(snapped_out(window, label_square), own.scale, own.symbols))
    features += key_of(feature.digest, key_of_symbol(own.symbols.of(feature.kind))).value;
  return key_of(own.key, window.left, window.top, window.width, window.height, features);
}

void Sheet::prepare_terrain() {
  constexpr double peak_spacing = 10;  // In pixels of LOD 0.
  const std::vector<Peak> peaks = find_peaks(heights_, summary_, settings_.pixel * peak_spacing);
  spot_heights_.reserve(levels_.size());
  for (const Level& each : levels_)
    spot_heights_.emplace_back(peaks, each.scale, each.scale.window_on(settings_.bounds), each.interval);
  terrain_.emplace(std::move(heights_), summary_, levels_.back().scale.pixel);
}

std::vector<Label> Sheet::contour_labels(int lod, PixelRect squares, const HeightField& field) const {
  const Level& own = level(lod);
  std::vector<Label> labels;
  for (int top = squares.top; top < squares.bottom(); top += label_square) {
    for (int left = squares.left; left < squares.right(); left += label_square) {
      const auto draw_obstacles = [&](Canvas& canvas) {
        const PixelRect square = canvas.window();
        draw_waters_and_structures(canvas, features_.visible_in(square, own.scale, own.symbols), own.symbols);
        canvas.stroke(rooms_of({}, spot_heights_[lod].near(square, own.symbols)), {{}, 24});
        block_outside(own.scale.window_on(settings_.bounds), canvas);
      };
      std::ranges::move(label_contours({left, top, label_square, label_square}, field, own.contours,
                                       summary_.sea_level, own.symbols, draw_obstacles),
                        std::back_inserter(labels));
    }
  }
  return labels;
}

Image Sheet::draw(int lod, PixelRect window) {
  std::call_once(is_prepared_, [this] { prepare_terrain(); });
  const auto& [scale, interval, symbols, contours, level_key] = level(lod);
  const PixelRect squares = snapped_out(window, label_square);
  const HeightField field = terrain_.value().field(scale, grown(squares, contour_margin(symbols)));
  const std::vector<VisibleFeature> features = features_.visible_in(window, scale, symbols);
  const std::vector<SpotHeight> spots = spot_heights_[lod].near(window, symbols);
  const std::vector<Label> labels = contour_labels(lod, squares, field);

  Canvas canvas(window);
  if (!settings_.is_transparent) cover_with_paper(canvas);
  draw_forests(canvas, features, symbols);
  if (!settings_.is_transparent)
    draw_ground(canvas, field, scale.pixel, summary_, symbols, settings_.shade_strength);
  canvas.mask(rooms_of(labels, spots));
  draw_contours(canvas, field, contours, symbols);
  canvas.unmask();
  draw_waters_and_structures(canvas, features, symbols);
  for (const Label& label : labels)
    label.draw(canvas, symbols.has_halos ? std::optional(symbols.halo) : std::nullopt);
  draw_spot_heights(canvas, spots, symbols);
  return canvas.finish(scale.window_on(settings_.bounds));
}

}  // namespace tilewright

#include "crop/checks/seams.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "crop/balance/balance.hpp"
#include "crop/balance/border_samples.hpp"
#include "crop/correlation.hpp"
#include "crop/pitch/patch_match.hpp"

namespace tilewright {
namespace {

constexpr int patches_a_seam = 8;
constexpr double min_seam_ncc = 0.75;  ///< The least normalised cross-correlation of a matched patch.
constexpr double max_seam_ambiguity =
    0.5;  ///< The most mismatch it may leave, as a share of the next best's.

/// The ground along one edge of a tile, turned so that the edge runs down its middle.
struct Strip {
  cv::Mat1b grey;
  cv::Mat1b is_shown;
};

struct Edges {
  std::array<Strip, 4> strips;  ///< By ExposureCorrection::Edge, as are the borders.
  std::array<Border, 4> borders;
};

Edges edges_of(const Image& tile, PixelSize margin) {
  if (margin == PixelSize{}) return {.borders = borders_of(tile)};
  Strip all;
  cv::cvtColor(as_matrix(tile), all.grey, cv::COLOR_RGBA2GRAY);
  cv::extractChannel(as_matrix(tile), all.is_shown, 3);
  const Strip turned{cv::Mat(all.grey.t()), cv::Mat(all.is_shown.t())};
  const auto strip = [&](const Strip& from, int half, bool is_last) {
    const int left = is_last ? from.grey.cols - 2 * half : 0;
    return Strip{from.grey.colRange(left, left + 2 * half).clone(),
                 from.is_shown.colRange(left, left + 2 * half).clone()};
  };
  Edges edges{{strip(all, margin.width, false), strip(all, margin.width, true),
               strip(turned, margin.height, false), strip(turned, margin.height, true)}};
  if (margin.width == 0 || margin.height == 0) {
    edges.borders = borders_of(tile.cropped(
        {margin.width, margin.height, tile.width() - 2 * margin.width, tile.height() - 2 * margin.height}));
  }
  return edges;
}

/// How far a patch of the first strip lies from the same place in the second, in pixels.
std::optional<cv::Point2d> jump_of(const Strip& first, const Strip& second, const cv::Rect& patch) {
  if (!has_texture(first.grey(patch))) return std::nullopt;
  const cv::Rect area = cv::Rect(0, patch.y - patch.x, second.grey.cols, patch.height + 2 * patch.x) &
                        cv::Rect({}, second.grey.size());
  std::optional<CorrelationPeak> peak = find_peak(second.grey(area), first.grey(patch), min_seam_ncc);
  if (!peak) return std::nullopt;

  // The match must be unique: a road or a furrow fits all along itself, and ripples fit by chance.
  cv::circle(peak->scores, peak->whole, std::max(2, patch.width / 8), -1, cv::FILLED);
  double rival = 0;
  cv::minMaxLoc(peak->scores, nullptr, &rival);
  if (1 - peak->score > max_seam_ambiguity * (1 - rival)) return std::nullopt;
  return cv::Point2d(area.tl() - patch.tl()) + peak->exact;
}

/// Measures one seam in its overlap. `first` is the strip of the western or northern tile.
std::optional<Seam> compare_strips(const Strip& first, const Strip& second, const SeamedCells& cells,
                                   bool runs_north) {
  const int margin = first.grey.cols / 2;
  const int length = runs_north ? cells.size.height : cells.size.width;
  const int before = runs_north ? cells.margin.height : cells.margin.width;
  const int side = std::max(4, length / 32 * 2);
  const int width = std::min(side, std::max(2, margin / 2 * 2));
  const double metres_per_pixel = cells.grid.step.x.value / cells.size.width;
  std::vector<double> jumps;
  std::vector<double> matched_ratios;
  std::vector<double> all_ratios;
  for (int i = 0; i < patches_a_seam; ++i) {
    const cv::Rect patch(margin - width / 2, before + (2 * i + 1) * length / (2 * patches_a_seam) - side / 2,
                         width, side);
    if ((patch & cv::Rect({}, first.grey.size())) != patch ||
        cv::countNonZero(first.is_shown(patch) & second.is_shown(patch)) < patch.area())
      continue;
    const std::optional<cv::Point2d> jump = jump_of(first, second, patch);
    cv::Mat same_ground;
    cv::getRectSubPix(
        second.grey, patch.size(),
        cv::Point2d(patch.tl()) + cv::Point2d(width - 1, side - 1) / 2 + jump.value_or(cv::Point2d()),
        same_ground, CV_32F);
    all_ratios.push_back(std::log((cv::mean(first.grey(patch))[0] + 1) / (cv::mean(same_ground)[0] + 1)));
    if (!jump) continue;
    jumps.push_back(cv::norm(*jump) * metres_per_pixel);
    matched_ratios.push_back(all_ratios.back());
  }
  if (all_ratios.empty()) return std::nullopt;
  // Waves differ from patch to patch, so only the part of the mean beyond twice its standard error counts.
  const std::vector<double>& log_ratios =
      2 * matched_ratios.size() >= all_ratios.size() ? matched_ratios : all_ratios;
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(log_ratios, mean, spread);
  return Seam{
      .jump = jumps.size() >= 2 ? std::optional(Metres{root_mean_square(jumps)}) : std::nullopt,
      .brightness = std::max(
          0.0, std::abs(mean[0]) - 2 * spread[0] / std::sqrt(static_cast<double>(log_ratios.size())))};
}

/// Measures the step in brightness between two tiles that share no ground, and so show no jump.
Seam compare_borders(const Border& first, const Border& second, cv::Point direction) {
  double sum = 0;
  double weights = 0;
  for (const ExposureSample& sample : sample_borders(first, second, direction)) {
    const double weight = 1 / std::pow(sample.deviation, 2);
    sum += weight * sample.brightness();
    weights += weight;
  }
  // The ground itself changes across a seam, so only the part beyond twice its standard error counts.
  return {.brightness = weights > 0 ? std::max(0.0, std::abs(sum / weights) - 2 / std::sqrt(weights)) : 0};
}

/// Measures one seam. `first` is the western or northern tile.
std::optional<Seam> compare(const Edges& first, const Edges& second, const SeamedCells& cells,
                            bool runs_north) {
  const cv::Point direction = runs_north ? cv::Point(1, 0) : cv::Point(0, 1);
  const ExposureCorrection::Edge own = ExposureCorrection::edge_towards(direction.x, direction.y);
  const ExposureCorrection::Edge other = ExposureCorrection::edge_towards(-direction.x, -direction.y);
  if ((runs_north ? cells.margin.width : cells.margin.height) == 0)
    return compare_borders(first.borders.at(own), second.borders.at(other), direction);
  return compare_strips(first.strips.at(own), second.strips.at(other), cells, runs_north);
}

using Row = std::map<TileIndex, Edges>;

std::vector<Seam> seams_of(TileIndex tile, const Row& row, const Row& earlier, const SeamedCells& cells) {
  const WorldRect ground = cells.grid.ground_of({tile, tile});
  const Edges& own = row.at(tile);
  std::vector<Seam> seams;
  const auto add = [&](const std::optional<Seam>& seam, bool runs_north, WorldPoint middle) {
    if (seam) seams.push_back({tile, runs_north, middle, seam->jump, seam->brightness});
  };
  if (const auto east = row.find(tile.moved(1, 0)); east != row.end()) {
    add(compare(own, east->second, cells, true), true, {ground.east, (ground.south + ground.north) / 2.0});
  }
  if (const auto north = earlier.find(tile.moved(0, 1)); north != earlier.end()) {
    add(compare(north->second, own, cells, false), false, {(ground.west + ground.east) / 2.0, ground.north});
  }
  return seams;
}

}  // namespace

SeamReport measure_seams(const SeamedCells& cells, std::vector<TileIndex> tiles, const Run& run) {
  std::ranges::sort(tiles, {}, [](TileIndex tile) { return std::pair(-tile.z, tile.x); });
  SeamReport report{cells.grid};
  Progress progress(run.reporter, "Comparing seams", tiles.size());
  Row earlier;
  for (auto first = tiles.begin(); first != tiles.end();) {
    const std::span wanted(
        first, std::find_if(first, tiles.end(), [&](TileIndex tile) { return tile.z != first->z; }));
    first += std::ssize(wanted);

    Row row;
    std::map<TileIndex, InputError> damaged;
    std::mutex mutex;
    parallel_for(wanted.size(), run.jobs, [&](std::size_t i) {
      try {
        Edges edges = edges_of(cells.draw(wanted[i]), cells.margin);
        const std::lock_guard lock(mutex);
        row.emplace(wanted[i], std::move(edges));
      } catch (const InputError& error) {
        const std::lock_guard lock(mutex);
        damaged.emplace(wanted[i], error);
      }
      progress.advance();
    });
    for (const auto& [tile, error] : damaged) report.damaged.push_back(error);

    std::vector<std::vector<Seam>> found(wanted.size());
    parallel_for(wanted.size(), run.jobs, [&](std::size_t i) {
      if (row.contains(wanted[i])) found[i] = seams_of(wanted[i], row, earlier, cells);
    });
    for (const std::vector<Seam>& seams : found)
      report.seams.insert(report.seams.end(), seams.begin(), seams.end());
    earlier = std::move(row);
  }
  return report;
}

}  // namespace tilewright

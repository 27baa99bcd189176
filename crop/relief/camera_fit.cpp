#include "crop/relief/camera_fit.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"
#include "crop/relief/relief.hpp"

namespace tilewright {
namespace {

using Above = CameraHeights::Above;

/// The thresholds for comparing a file of heights with the depths that matching finds. An error is a result
/// of median_error, and the level error is that of level ground.
struct CameraFitSettings {
  std::size_t cameras_in_batch = 4;  ///< Fixed, so that the result does not depend on --jobs.
  std::size_t enough_cameras = 12;   ///< Sampling stops when this many have matched.
  std::size_t max_cameras = 120;     ///< Sampling also stops when this many were tried.
  std::size_t min_depths = 60;       ///< A camera with fewer matched depths is skipped.
  int depths_a_side = 11;            ///< The depths that are taken along a side of each quarter of a tile.
  double noise_divisor = 2000;       ///< An error under the altitude over this is noise.
  double cluster_divisor = 1000;     ///< Camera heights within the altitude over this agree.

  double far_better_ratio = 0.5;      ///< A mirrored or rescaled terrain must cut the error to this share.
  double explained_ratio = 0.8;       ///< Heights explain the relief if they leave less of the level error.
  double contradiction_ratio = 1.15;  ///< Heights that leave more of the level error are refused.
  double min_error_to_refuse = 2;     ///< In units of the noise.
  double min_relief_to_warn = 6;      ///< The level error, in units of the noise.
  double factor_step = 1.05;          ///< The ratio between the vertical scales that are tried.
  int factor_steps = 150;             ///< How many are tried on each side of 1.
  double min_log_factor = 0.15;       ///< A vertical scale nearer to 1 than this is accepted.
};
constexpr CameraFitSettings camera_fit;

/// The depths that matching found under one camera.
struct DepthSamples {
  TileIndex camera;
  std::vector<WorldPoint> positions;
  std::vector<double> depths;  ///< Metres below the camera.
};

DepthSamples sample_under(const Terrain& terrain, TileIndex camera, ShotLibrary& shots) {
  DepthSamples sample{camera};
  try {
    const Relief relief(shots, std::nullopt, /*matches=*/true);
    for (const cv::Point quarter : {cv::Point(-1, -1), cv::Point(1, -1), cv::Point(-1, 1), cv::Point(1, 1)}) {
      const cv::Rect2d ground(cv::Point2d(), cv::Point2d(quarter) / 2);
      const Surface surface = relief.find(View::of_quarter(camera, quarter.x, quarter.y), ground).surface;
      const Lattice points = surface.inverse_depths.lattice();
      const int stride = std::max(1, points.size.width / camera_fit.depths_a_side);
      for (int row = stride / 2; row < points.size.height; row += stride) {
        for (int column = stride / 2; column < points.size.width; column += stride) {
          const WorldPoint position = terrain.position(camera, points.place_of(row, column));
          if (surface.is_measured(row, column) == 0 || !terrain.heights.at(position)) continue;
          sample.positions.push_back(position);
          sample.depths.push_back(terrain.altitude.value / surface.inverse_depths.values(row, column));
        }
      }
    }
  } catch (const InputError&) {
    return {camera};  // The damage is reported when that screenshot's tile is made.
  }
  return sample;
}

std::vector<DepthSamples> sample_depths(const Terrain& terrain, std::vector<TileIndex> cameras,
                                        ShotLibrary& shots, const Run& run) {
  std::erase_if(cameras, [&](TileIndex camera) { return !terrain.heights.at(terrain.position(camera)); });
  // The cameras are taken in a scattered order, with perfectly level ground last, since that is mostly sea.
  std::ranges::sort(cameras, {}, [&](TileIndex camera) {
    return std::pair(terrain.heights.slope_at(terrain.position(camera)).value_or(Degrees{}) == Degrees{},
                     key_of(camera));
  });
  cameras.resize(std::min(cameras.size(), camera_fit.max_cameras));

  std::vector<DepthSamples> samples;
  for (std::size_t first = 0; first < cameras.size() && samples.size() < camera_fit.enough_cameras;
       first += camera_fit.cameras_in_batch) {
    std::vector<DepthSamples> found(std::min(camera_fit.cameras_in_batch, cameras.size() - first));
    parallel_for(found.size(), run.jobs,
                 [&](std::size_t i) { found[i] = sample_under(terrain, cameras[first + i], shots); });
    std::ranges::copy_if(found, std::back_inserter(samples), [](const DepthSamples& sample) {
      return sample.depths.size() >= camera_fit.min_depths;
    });
  }
  return samples;
}

struct Mirror {
  bool north_south = false;
  bool east_west = false;
};

/// The median difference, in metres, between the shape of the ground within a tile and the heights times
/// `factor`.
double median_error(const Heights& heights, const std::vector<DepthSamples>& samples, double factor,
                    Mirror mirror = {}) {
  const Metres east = heights.north_west.x + heights.cell_x * (heights.columns - 1);
  const Metres south = heights.north_west.z - heights.cell_z * (heights.rows - 1);
  std::vector<double> all;
  for (const DepthSamples& sample : samples) {
    std::vector<double> camera_heights;
    for (std::size_t i = 0; i < sample.depths.size(); ++i) {
      WorldPoint position = sample.positions[i];
      if (mirror.east_west) position.x = heights.north_west.x + east - position.x;
      if (mirror.north_south) position.z = heights.north_west.z + south - position.z;
      camera_heights.push_back(sample.depths[i] + factor * heights.at(position).value_or(Metres{}).value);
    }
    const double middle = median(camera_heights);
    for (const double height : camera_heights) all.push_back(std::abs(height - middle));
  }
  return median(all);
}

/// Throws Error if the heights are mirrored, in other units, or of other ground than the screenshots show.
void check_agreement(const Terrain& terrain, const std::vector<DepthSamples>& samples, Reporter& reporter) {
  const double noise = terrain.altitude.value / camera_fit.noise_divisor;
  const double error = median_error(terrain.heights, samples, 1);
  if (error < noise) return;
  const double level_error = median_error(terrain.heights, samples, 0);
  const auto is_far_better = [&](double other) {
    return other < camera_fit.far_better_ratio * error && other < camera_fit.explained_ratio * level_error;
  };
  if (is_far_better(median_error(terrain.heights, samples, 1, {.north_south = true}))) {
    throw Error(terrain.file,
                "disagrees with the screenshots, and would fit them with north and south swapped",
                "Add or remove --flip-heights");
  }
  if (is_far_better(std::min(median_error(terrain.heights, samples, 1, {false, true}),
                             median_error(terrain.heights, samples, 1, {true, true})))) {
    throw Error(terrain.file, "disagrees with the screenshots, and would fit them with east and west swapped",
                "Export it again without inverting X");
  }
  std::pair<double, double> best{error, 1};
  for (int step = -camera_fit.factor_steps; step <= camera_fit.factor_steps; ++step) {
    const double factor = std::pow(camera_fit.factor_step, step);
    best = std::min(best, {median_error(terrain.heights, samples, factor), factor});
  }
  if (is_far_better(best.first) && std::abs(std::log(best.second)) > camera_fit.min_log_factor) {
    throw Error(
        terrain.file,
        fmt::format("disagrees with the screenshots, which show {:.2g} times its relief", best.second),
        "Check its units with --height-scale (feet are 0.3048, centimetres 0.01), and check --fov");
  }
  if (error > camera_fit.contradiction_ratio * level_error &&
      error > camera_fit.min_error_to_refuse * noise) {
    throw Error(terrain.file,
                fmt::format("disagrees with the screenshots by {:.1f} m, and level ground by only {:.1f} m",
                            error, level_error),
                "Check that it is this map's and in its place, or use --relief auto");
  }
  if (error > camera_fit.explained_ratio * level_error &&
      level_error > camera_fit.min_relief_to_warn * noise) {
    reporter.warn(
        fmt::format("{} explains little of the relief that the screenshots show, but is used. Check that it "
                    "is this map's; if so, --relief auto without it may do better",
                    to_text(terrain.file)));
  }
}

struct Cluster {
  double middle = 0;
  std::ptrdiff_t members = 0;
};

/// Trees and roofs make a camera seem lower, and nothing makes it seem higher. So the ground is the highest
/// large cluster.
Cluster ground_cluster(std::vector<double> heights, double reach) {
  std::ranges::sort(heights);
  const auto around = [&](double middle) {
    return std::span(std::ranges::lower_bound(heights, middle - reach),
                     std::ranges::upper_bound(heights, middle + reach));
  };
  std::ptrdiff_t most = 0;
  for (const double height : heights) most = std::max(most, std::ssize(around(height)));
  double middle = *std::find_if(heights.rbegin(), heights.rend(),
                                [&](double height) { return 3 * std::ssize(around(height)) >= most; });
  for (int round = 0; round < 30; ++round) middle = around(middle)[around(middle).size() / 2];
  return {middle, std::ssize(around(middle))};
}

/// The cameras' height if it counts from `above`, and how many depths agree with it.
Cluster height_above(Above above, const Terrain& terrain, const std::vector<DepthSamples>& samples) {
  std::vector<double> heights;
  for (const DepthSamples& sample : samples) {
    const Metres base = terrain.base_of(sample.camera, above).value_or(Metres{});
    for (std::size_t i = 0; i < sample.depths.size(); ++i) {
      heights.push_back(sample.depths[i] + (terrain.heights.at(sample.positions[i]).value() - base).value);
    }
  }
  return ground_cluster(std::move(heights), terrain.altitude.value / camera_fit.cluster_divisor);
}

}  // namespace

void check_coverage(const Terrain& terrain, std::span<const TileIndex> cameras, Reporter& reporter) {
  std::vector<TileIndex> beyond;
  std::ranges::copy_if(cameras, std::back_inserter(beyond),
                       [&](TileIndex camera) { return !terrain.heights.at(terrain.position(camera)); });
  if (beyond.empty()) return;
  const WorldPoint example = terrain.position(beyond.front());
  const std::string cause =
      fmt::format("does not cover {} of {}, such as the one at {:.0f},{:.0f}", beyond.size(),
                  counted(cameras.size(), "camera"), example.x.value, example.z.value);
  if (beyond.size() == cameras.size())
    throw Error(terrain.file, cause,
                "Check its corner and cell size against the screenshots' names, or use --relief auto");
  reporter.warn(fmt::format("{} {}. Their tiles are made without it", to_text(terrain.file), cause));
}

std::optional<CameraHeights> fit_cameras(const Terrain& terrain, std::vector<TileIndex> cameras,
                                         ShotLibrary& shots, const Run& run) {
  const std::vector<DepthSamples> samples = sample_depths(terrain, std::move(cameras), shots, run);
  if (samples.empty()) return std::nullopt;
  check_agreement(terrain, samples, run.reporter);
  const Cluster following = height_above(Above::terrain, terrain, samples);
  const Cluster fixed = height_above(Above::zero, terrain, samples);
  if (!terrain.logged_heights.empty()) {
    const Cluster logged = height_above(Above::log, terrain, samples);
    // The camera log is believed unless it explains a fifth fewer depths than the best other model.
    if (5 * logged.members > 4 * std::max(following.members, fixed.members))
      return CameraHeights{Above::log, {rounded_to(logged.middle, 2)}};
  }
  // Over level ground the two fit alike, and following the terrain is what capture tools do.
  const bool is_fixed = 5 * fixed.members > 6 * following.members;
  return CameraHeights{is_fixed ? Above::zero : Above::terrain,
                       {rounded_to((is_fixed ? fixed : following).middle, 2)}};
}

}  // namespace tilewright

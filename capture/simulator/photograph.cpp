#include "capture/simulator/photograph.hpp"

#include <opencv2/imgproc.hpp>

#include "capture/simulator/solid_drawing.hpp"
#include "core/digest.hpp"
#include "core/image/image_matrix.hpp"

namespace tilewright {
namespace {

/// Rays are traced for one pixel in this many along each axis, and the rest interpolated.
constexpr int ray_spacing = 3;

class Camera {
 public:
  Camera(const Island& island, const Simulation& settings, CameraPosition position)
      : island_(island),
        size_(settings.size.width, settings.size.height),
        per_pixel_(1 / settings.focal_length().value),
        spot_(static_cast<double>(position.x), static_cast<double>(position.z)),
        height_(camera_height(island, settings, spot_)) {}

  /// For each pixel, how far below the camera it meets the surface.
  [[nodiscard]] cv::Mat1f depths() const {
    cv::Mat1f coarse(size_.height / ray_spacing + 1, size_.width / ray_spacing + 1);
    const double nearest = std::max(0.0, height_ - highest_in_view());
    for (int row = 0; row < coarse.rows; ++row) {
      for (int column = 0; column < coarse.cols; ++column) {
        const Spot ray =
            ray_through((column + 0.5) * size_.width / coarse.cols, (row + 0.5) * size_.height / coarse.rows);
        coarse(row, column) = static_cast<float>(trace(ray, nearest));
      }
    }
    cv::Mat1f depths;
    cv::resize(coarse, depths, size_);
    return depths;
  }

  /// Houses are exact boxes, so that their edges are straight to the pixel. Returns where their walls show.
  cv::Mat1b raise_houses(Metres house_height, cv::Mat1f& depths) const {
    cv::Mat1b is_wall(size_, 0);
    for (const Plot& house : island_.settlement.houses) {
      const double foot = height_ - island_.terrain.at(house.centre);
      const double roof = foot - house_height.value;
      const cv::Rect area =
          (outline_of(house, roof) | outline_of(house, foot + house.length)) & cv::Rect({}, size_);
      for (int row = area.y; row < area.br().y; ++row) {
        for (int column = area.x; column < area.br().x; ++column) {
          const double depth = depth_to_box(house, roof, ray_through(column + 0.5, row + 0.5));
          if (depth >= depths(row, column)) continue;
          depths(row, column) = static_cast<float>(depth);
          is_wall(row, column) = depth > roof ? 255 : 0;
        }
      }
    }
    return is_wall;
  }

  [[nodiscard]] DownwardView view() const { return {spot_, height_, 1 / per_pixel_, size_}; }

  [[nodiscard]] Spot ground_at(int column, int row, double depth) const {
    return spot_ + ray_through(column + 0.5, row + 0.5) * depth;
  }

 private:
  /// The ray through a pixel, as metres east and north for each metre down.
  [[nodiscard]] Spot ray_through(double x, double y) const {
    return Spot(x - size_.width / 2.0, size_.height / 2.0 - y) * per_pixel_;
  }

  [[nodiscard]] cv::Rect outline_of(const Plot& house, double depth) const {
    std::vector<cv::Point> corners;
    for (const Spot corner : house.corners()) {
      const Spot seen = (corner - spot_) / depth / per_pixel_;
      corners.emplace_back(Spot(size_.width / 2.0 + seen.x, size_.height / 2.0 - seen.y));
    }
    return cv::boundingRect(corners) + cv::Size(2, 2) - cv::Point(1, 1);
  }

  /// The depth at which a ray enters a house, which has no floor, or infinity if it misses.
  [[nodiscard]] double depth_to_box(const Plot& house, double roof, Spot ray) const {
    double enters = roof;
    double leaves = std::numeric_limits<double>::infinity();
    const Spot across(-house.along.y, house.along.x);
    for (const auto& [axis, side] : {std::pair(house.along, house.length), std::pair(across, house.width)}) {
      const double middle = (house.centre - spot_).dot(axis);
      const double speed = ray.dot(axis) + 1e-12;
      const auto [first, last] = std::minmax({(middle - side / 2) / speed, (middle + side / 2) / speed});
      enters = std::max(enters, first);
      leaves = std::min(leaves, last);
    }
    return enters <= leaves ? enters : std::numeric_limits<double>::infinity();
  }

  [[nodiscard]] double highest_in_view() const {
    const Raster<float>& surface = island_.surface;
    const Spot reach = ray_through(0, 0) * height_;
    const cv::Rect view(cv::Point(surface.cell_at(spot_ + reach)) - cv::Point(2, 2),
                        cv::Point(surface.cell_at(spot_ - reach)) + cv::Point(2, 2));
    double highest = 0;
    cv::minMaxLoc(surface.cells(view & cv::Rect({}, surface.cells.size())), nullptr, &highest);
    return highest;
  }

  /// The depth at which a ray meets the surface. It marches about a cell sideways at a time, so that a tree
  /// hides the ground behind it.
  [[nodiscard]] double trace(Spot ray, double depth) const {
    const auto clearance_at = [&](double down) {
      return height_ - down - island_.surface.at(spot_ + ray * down);
    };
    const double stride = std::min(1.5 * island_.surface.cell / std::max(cv::norm(ray), 1e-6), 20.0);
    for (double clearance = clearance_at(depth); clearance > 0; depth += stride) {
      const double next = clearance_at(depth + stride);
      if (next <= 0) return depth + stride * clearance / (clearance - next);
      clearance = next;
    }
    return depth;
  }

  const Island& island_;
  cv::Size size_;
  double per_pixel_;
  Spot spot_;
  double height_;
};

/// Gusts about a tree wide, mostly under 1 each way.
class Wind {
 public:
  explicit Wind(std::uint64_t seed) : east_(seed), north_(seed + 1) {}

  [[nodiscard]] Spot at(Spot spot) const {
    constexpr double gust_metres = 6;
    return {east_.at(spot.x / gust_metres, spot.y / gust_metres),
            north_.at(spot.x / gust_metres, spot.y / gust_metres)};
  }

 private:
  Noise east_;
  Noise north_;
};

/// Draws solids over a `picture` of the ground, which is at `depths` below the camera.
void add_solids(const cv::Mat3b& picture, const cv::Mat1f& depths, const DownwardView& view,
                const Solids& solids, const Wind& wind, Metres sway) {
  Solids seen = solids_in(view, solids);
  for (Crown& crown : seen.crowns) crown.spot += wind.at(crown.spot) * sway.value;
  Sight sight{picture, cv::Mat1f(view.height - depths), {}};
  draw_solids(view, seen, sight);
}

/// Noise with a standard deviation of 1, from the sum of two bytes, which is near enough to a bell curve.
float grain_from(std::uint64_t bits) {
  return static_cast<float>(static_cast<int>((bits & 255) + (bits >> 8 & 255)) - 255) / 104.5F;
}

/// Adds what the sea, the lens and the sensor do.
void develop(cv::Mat3b picture, const cv::Mat1b& is_sea, const Simulation& settings, Random random) {
  constexpr double noise_deviation = 0.43;
  const double gain = 1 + random.between(-settings.exposure, settings.exposure);
  const Noise ripples(random.bits());
  const Spot middle((picture.cols - 1) / 2.0, (picture.rows - 1) / 2.0);
  const double falloff = settings.vignette / middle.dot(middle);
  const auto grain = static_cast<float>(settings.grain);
  for (int row = 0; row < picture.rows; ++row) {
    for (int column = 0; column < picture.cols; ++column) {
      const Spot out = Spot(column, row) - middle;
      const auto light = static_cast<float>(gain * (1 - falloff * out.dot(out)));
      const bool rippled = settings.waves > 0 && is_sea(row, column) != 0;
      const auto ripple = static_cast<float>(
          rippled ? settings.waves / noise_deviation * ripples.at(column / 9.0, row / 3.0) : 0);
      const std::uint64_t bits = random.bits();
      for (int channel = 0; channel < Image::rgb; ++channel) {
        std::uint8_t& level = picture(row, column)[channel];
        level = cv::saturate_cast<std::uint8_t>((static_cast<float>(level) + ripple) * light +
                                                grain * grain_from(bits >> (16 * channel)));
      }
    }
  }
}

}  // namespace

double camera_height(const Island& island, const Simulation& settings, Spot spot) {
  return (settings.has_fixed_height ? 0 : island.terrain.at(spot)) + settings.altitude.value;
}

Image photograph(const Island& island, const Simulation& settings, CameraPosition position, int take) {
  const Camera camera(island, settings, position);
  cv::Mat1f depths = camera.depths();
  const cv::Mat1b is_wall = !island.solids && settings.relief > Metres{0} && settings.house_height > Metres{0}
                                ? camera.raise_houses(settings.house_height, depths)
                                : cv::Mat1b(depths.size(), 0);
  const Wind wind(key_of("wind", settings.seed, position).value);
  cv::Mat2f cells(depths.size());
  cv::Mat1b is_sea(depths.size());
  for (int row = 0; row < depths.rows; ++row) {
    for (int column = 0; column < depths.cols; ++column) {
      const Spot ground = camera.ground_at(column, row, depths(row, column));
      const Spot bent = settings.sway > Metres{0}
                            ? wind.at(ground) * (settings.sway.value * island.foliage.at(ground))
                            : Spot();
      cells(row, column) = cv::Point2f(island.colours.cell_at(ground + bent));
      is_sea(row, column) = column % ray_spacing == 0
                                ? static_cast<std::uint8_t>(island.elevation.at(ground) < 0)
                                : is_sea(row, column - 1);
    }
  }
  Image screenshot(settings.size, Image::rgb);
  cv::Mat picture = as_matrix(screenshot);
  cv::remap(island.colours.cells, picture, cells, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  const cv::Scalar plaster(150, 144, 130);
  picture.setTo(plaster, is_wall);
  if (island.solids) add_solids(picture, depths, camera.view(), *island.solids, wind, settings.sway);
  develop(picture, is_sea, settings,
          Random(key_of(settings.seed, position).value + static_cast<std::uint64_t>(take)));
  return screenshot;
}

}  // namespace tilewright

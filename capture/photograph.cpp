#include "capture/photograph.hpp"

#include <opencv2/imgproc.hpp>

#include "core/digest.hpp"
#include "core/image_matrix.hpp"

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
        height_((settings.has_fixed_height ? 0 : island.terrain.at(spot_)) + settings.altitude.value) {}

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

  [[nodiscard]] Spot ground_at(int column, int row, double depth) const {
    return spot_ + ray_through(column + 0.5, row + 0.5) * depth;
  }

 private:
  /// Metres east and north for each metre down.
  [[nodiscard]] Spot ray_through(double x, double y) const {
    return Spot(x - size_.width / 2.0, size_.height / 2.0 - y) * per_pixel_;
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

  /// Walks down a cell sideways at a time, so that a roof hides the ground behind it.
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

/// The sum of two bytes is near enough to a bell curve. Its standard deviation is 1.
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

Image photograph(const Island& island, const Simulation& settings, CameraPosition position) {
  const Camera camera(island, settings, position);
  const cv::Mat1f depths = camera.depths();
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
  develop(picture, is_sea, settings, Random(key_of(settings.seed, position).value));
  return screenshot;
}

}  // namespace tilewright

#include "crop/balance/apply_exposure.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace tilewright {
namespace {

/// The factor that takes away an excess of exposure, which is a natural logarithm.
float factor_against(double excess) {
  constexpr double max_excess = 4;
  return static_cast<float>(std::exp(-std::clamp(excess, -max_excess, max_excess)));
}

void apply_factors(const cv::Mat1f& factors, Image& image) {
  const int channels = image.channels();
  std::uint8_t* pixel = image.at(0, 0);
  for (const float factor : std::span(factors[0], factors.total())) {
    for (int channel = 0; channel < Image::rgb; ++channel)
      pixel[channel] = cv::saturate_cast<std::uint8_t>(static_cast<float>(pixel[channel]) * factor);
    pixel += channels;
  }
}

}  // namespace

void correct_exposure(Image& image, const cv::Rect2d& ground, double inverse_depth, const Balance& balance,
                      NamedPosition camera) {
  constexpr int nodes = 96;
  const ExposureCorrection exposure = balance.correction_of(camera);
  // A view of another tile lies beyond the camera's own edges, so their feathering does not apply.
  const bool is_own = ground.contains({0, 0});
  cv::Mat1f factors(nodes, nodes);
  for (int row = 0; row < nodes; ++row) {
    for (int column = 0; column < nodes; ++column) {
      const double x = ground.x + (column + 0.5) * ground.width / nodes;
      const double y = ground.y + (row + 0.5) * ground.height / nodes;
      factors(row, column) = factor_against(balance.vignette.at(x * inverse_depth, y * inverse_depth) +
                                            (is_own ? exposure.at(x, y) : exposure.gain));
    }
  }
  cv::resize(factors, factors, {image.width(), image.height()}, 0, 0, cv::INTER_LINEAR);
  apply_factors(factors, image);
}

Digest exposure_key(const Balance& balance, NamedPosition camera) {
  const std::array<double, 4>& vignette = balance.vignette.weights;
  return key_of(vignette[0], vignette[1], vignette[2], vignette[3], balance.correction_of(camera).key());
}

}  // namespace tilewright

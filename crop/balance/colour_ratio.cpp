#include "crop/balance/colour_ratio.hpp"

#include <algorithm>
#include <cmath>

#include "crop/balance/balance.hpp"

namespace tilewright {

ColourRatio typical_ratio(const std::vector<ColourPair>& pairs, float values_alike) {
  // The product of the channels' ratios sorts as their mean logarithm does, and is quicker to find.
  std::vector<std::pair<float, std::uint32_t>> order;
  order.reserve(pairs.size());
  float total = 0;
  float squares = 0;
  for (const auto& [first, second, weight] : pairs) {
    order.emplace_back(first[0] * first[1] * first[2] / (second[0] * second[1] * second[2]), order.size());
    total += weight;
    squares += weight * weight;
  }
  std::ranges::sort(order);

  ColourRatio typical;
  std::pair quartiles(order.front().first, order.front().first);
  float before = 0;
  for (const auto& [product, index] : order) {
    const auto& [first, second, weight] = pairs[index];
    const float share =
        2 * (std::min(before + weight, 0.75F * total) - std::max(before, 0.25F * total)) / total;
    for (int channel = 0; share > 0 && channel < 3; ++channel) {
      typical.difference[channel] += share * std::log(first[channel] / second[channel]);
      typical.light[channel] += share * first[channel] * second[channel];
    }
    if (before < 0.25F * total) quartiles.first = product;
    if (before < 0.75F * total) quartiles.second = product;
    before += weight;
  }
  // The gamma is near 2, so the mean of the squared levels stands for the mean light.
  for (float& light : typical.light.val) light = static_cast<float>(ToneCurve::light_of(std::sqrt(light)));
  typical.deviation =
      std::log(quartiles.second / quartiles.first) / 3 * std::sqrt(values_alike * squares) / total;
  return typical;
}

ExposureSample sample_on_seam(const ColourRatio& ratio, cv::Point direction, int part) {
  const cv::Point2f along = cv::Point2f(cv::Point(std::abs(direction.y), std::abs(direction.x))) *
                            ((part + 0.5) / ExposureCorrection::parts - 0.5);
  const cv::Point2f to_seam = cv::Point2f(direction) / 2;
  return {ratio, along + to_seam, along - to_seam};
}

}  // namespace tilewright

#include "crop/balance/light_ties.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>
#include <optional>
#include "core/image_matrix.hpp"
#include "core/statistics.hpp"
#include "crop/correlation_peak.hpp"

namespace tilewright {
namespace {

constexpr double block_tiles = 0.25;
constexpr int clipped_level = 253;
constexpr double darkest_level = 4;
constexpr float matched_deviation = 0.003F;

int pixels_a_value(Pixels pitch) { return std::max(1, cvRound(pitch.value / 72)); }

/// The values whose centres lie in `area`, which is in pitches.
cv::Rect values_in(const Thumbnail& picture, const cv::Rect2d& area) {
  const auto after = [&](cv::Point2d place) {
    const cv::Point2d value = (place - picture.first) / picture.spacing;
    return cv::Point(cvCeil(value.x), cvCeil(value.y));
  };
  return cv::Rect(after(area.tl()), after(area.br())) & cv::Rect({}, picture.levels.size());
}

cv::Point2d middle_of(const cv::Rect& block) {
  return cv::Point2d(block.tl() + block.br() - cv::Point(1, 1)) / 2;
}

/// Where the middle of a block of `second` lies in `first`, in values.
std::optional<cv::Point2d> find_block(const cv::Mat1f& block, const Thumbnail& first, cv::Point2d expected,
                                      cv::Point direction) {
  constexpr double least_correlation = 0.7;
  constexpr double least_contrast = 0.7;  // Grey levels.
  const cv::Point2d reach =
      (direction.x != 0 ? cv::Point2d(0.35, 0.1) : cv::Point2d(0.1, 0.35)) / first.spacing +
      cv::Point2d(block.size()) / 2;
  const cv::Rect area =
      cv::Rect(cv::Point(expected - reach), cv::Point(expected + reach)) & cv::Rect({}, first.levels.size());
  cv::Scalar mean;
  cv::Scalar contrast;
  cv::meanStdDev(block, mean, contrast);
  const std::optional<CorrelationPeak> peak = contrast[0] > least_contrast && !area.empty()
                                                  ? find_peak(first.levels(area), block, least_correlation)
                                                  : std::nullopt;
  return peak ? std::optional(middle_of({area.tl(), block.size()}) + peak->exact) : std::nullopt;
}

/// The same ground in both pictures.
struct Blocks {
  cv::Mat1f first;
  cv::Mat1f second;
  cv::Mat1f usable;
};

/// Soft edges, so that what a slight misfit moves in or out of the block hardly counts.
std::pair<double, double> weighted_means(const Blocks& blocks) {
  cv::Mat1f weights;
  cv::createHanningWindow(weights, blocks.usable.size() + cv::Size(2, 2), CV_32F);
  weights = weights(cv::Rect({1, 1}, blocks.usable.size())).mul(blocks.usable);
  const double total = cv::sum(weights)[0];
  return {blocks.first.dot(weights) / total, blocks.second.dot(weights) / total};
}

/// The median, and how far waves or other ground may put it out.
std::pair<double, double> middle_level(const cv::Mat1f& block, const cv::Mat1f& usable) {
  std::vector<float> levels;
  for (int i = 0; i < static_cast<int>(block.total()); ++i) {
    if (usable(i) > 0) levels.push_back(block(i));
  }
  const double spread = quantile(levels, 0.84) - quantile(levels, 0.16);
  const double middle = median(levels);
  // Ripples average out. Coarser differences mean land that was not found again, and those do not.
  const double independent = spread < 0.3 * middle ? static_cast<double>(levels.size()) / 4 : 2;
  return {middle, spread / 2 / std::sqrt(independent)};
}

std::optional<LightTie> tie_block(const Thumbnail& first, const Thumbnail& second, cv::Point direction,
                                  const cv::Rect2d& area) {
  const cv::Rect2d in_first(first.first, cv::Size2d(first.levels.size()) * first.spacing);
  const cv::Rect2d shared = area & in_first;
  const cv::Rect block = shared.empty() ? cv::Rect() : values_in(second, shared - cv::Point2d(direction));
  if (std::min(block.width, block.height) < 3) return std::nullopt;

  const cv::Point2d in_second = second.first + middle_of(block) * second.spacing;
  const cv::Point2d expected = (in_second + cv::Point2d(direction) - first.first) / first.spacing;
  Blocks blocks{{}, second.levels(block).clone()};
  const std::optional<cv::Point2d> found = find_block(blocks.second, first, expected, direction);
  cv::getRectSubPix(first.levels, block.size(), found.value_or(expected), blocks.first);
  cv::getRectSubPix(first.usable, block.size(), found.value_or(expected), blocks.usable);
  blocks.usable.setTo(0, (blocks.usable < 0.99) | (second.usable(block) == 0));
  if (3 * cv::countNonZero(blocks.usable) < block.area()) return std::nullopt;

  LightTie tie{0, matched_deviation, first.first + found.value_or(expected) * first.spacing, in_second};
  auto [own, other] = weighted_means(blocks);
  if (!found) {
    const auto [own_level, own_doubt] = middle_level(blocks.first, blocks.usable);
    const auto [other_level, other_doubt] = middle_level(blocks.second, blocks.usable);
    std::tie(own, other) = std::tie(own_level, other_level);
    tie.deviation += static_cast<float>(std::hypot(own_doubt, other_doubt) / std::max(own, darkest_level));
  }
  if (std::min(own, other) < darkest_level) return std::nullopt;
  tie.difference = static_cast<float>(std::log(own / other));
  return tie;
}

}  // namespace

Thumbnail Thumbnail::of_screenshot(const Image& picture, cv::Point2d first_pixel, Pixels pitch) {
  const int side = pixels_a_value(pitch);
  const cv::Size size(picture.width() / side, picture.height() / side);
  Thumbnail small{cv::Mat1f(size), cv::Mat1f(size),
                  (first_pixel + cv::Point2d(side - 1, side - 1) / 2) / pitch.value, side / pitch.value};

  // Whole sums, since rounding to a level would be 2% of a dark sea.
  std::vector<std::uint16_t> sums(picture.row_bytes());
  std::vector<std::uint8_t> peaks(picture.row_bytes());
  const int run = side * Image::rgb;
  for (int row = 0; row < size.height; ++row) {
    std::ranges::fill(sums, 0);
    std::ranges::fill(peaks, 0);
    for (int y = row * side; y < (row + 1) * side; ++y) {
      std::transform(sums.begin(), sums.end(), picture.at(0, y), sums.begin(), std::plus());
      std::transform(peaks.begin(), peaks.end(), picture.at(0, y), peaks.begin(),
                     [](auto a, auto b) { return std::max(a, b); });
    }
    for (int column = 0; column < size.width; ++column) {
      const int sum = std::accumulate(sums.begin() + column * run, sums.begin() + (column + 1) * run, 0);
      small.levels(row, column) = static_cast<float>(sum) / static_cast<float>(run * side);
      small.usable(row, column) =
          *std::max_element(peaks.begin() + column * run, peaks.begin() + (column + 1) * run) < clipped_level
              ? 1
              : 0;
    }
  }
  return small;
}

Thumbnail Thumbnail::of_tile(const Image& tile, Pixels pitch) {
  const int side = cvRound(pitch.value / pixels_a_value(pitch)) * pixels_a_value(pitch);

  Image resized({side, side}, Image::rgb);
  cv::resize(as_matrix(tile), as_matrix(resized), {side, side}, 0, 0, cv::INTER_AREA);
  return of_screenshot(resized, cv::Point2d(1 - side, 1 - side) / 2, pitch);
}

std::vector<LightTie> tie_light(const Thumbnail& first, const Thumbnail& second, cv::Point direction) {
  constexpr int blocks_from_seam = 3;
  const cv::Point2d across(std::abs(direction.y), std::abs(direction.x));
  std::vector<LightTie> ties;
  for (int away = -blocks_from_seam; away <= blocks_from_seam; ++away) {
    for (int part = 0; part < 4; ++part) {
      const cv::Point2d middle =
          cv::Point2d(direction) * (0.5 + away * block_tiles) + across * ((part - 1.5) * block_tiles);
      const cv::Point2d half(block_tiles / 2, block_tiles / 2);
      if (std::optional<LightTie> tie = tie_block(first, second, direction, {middle - half, middle + half})) {
        if (away == 0) tie->seam_part = part;
        ties.push_back(*tie);
      }
    }
  }
  return ties;
}

}  // namespace tilewright

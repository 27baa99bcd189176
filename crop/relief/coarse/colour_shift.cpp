#include "crop/relief/coarse/colour_shift.hpp"

#include <optional>

#include "core/statistics.hpp"

namespace tilewright {
namespace {

/// The settings of the robust fit. Colours are in ShotFeatures' logarithmic units.
struct ColourShiftSettings {
  int block_radius = 2;      ///< The cells on each side of a place that are averaged.
  int iterations = 3;        ///< Of reweighted least squares.
  double outlier_units = 2;  ///< A sample that is this far out has half its weight.
  double middle_colour = 140;
  double colour_range = 60;
  double slope_prior = 2;  ///< Draws the slopes towards 0, with the weight of this many samples.
};
constexpr ColourShiftSettings colour_fit;

std::optional<cv::Vec4d> mean_around(const ShotFeatures& shot, ShotPoint place) {
  constexpr int side = 2 * colour_fit.block_radius + 1;
  const cv::Point middle((place - shot.lattice.first) / shot.lattice.spacing);
  const cv::Rect block(middle.x - side / 2, middle.y - side / 2, side, side);
  if ((block & cv::Rect({}, shot.lattice.size)) != block) return std::nullopt;
  cv::Vec4i sum;
  for (int row = block.y; row < block.y + side; ++row) {
    for (const cv::Vec4b& cell : std::span(shot.cells[row] + block.x, side)) sum += cv::Vec4i(cell);
  }
  return cv::Vec4d(sum) / block.area();
}

/// The unknowns are the three offsets, and the slopes with the colour, with x and with y.
struct ColourSample {
  cv::Vec6d terms;
  double difference = 0;
};

cv::Vec6d robust_fit(const std::vector<ColourSample>& samples) {
  std::vector<double> differences;
  differences.reserve(samples.size());
  for (const ColourSample& sample : samples) differences.push_back(sample.difference);
  const double usual = median(differences);
  cv::Vec6d fit(usual, usual, usual, 0, 0, 0);
  for (int round = colour_fit.iterations - 1; round >= 0; --round) {
    constexpr double prior = colour_fit.slope_prior;
    cv::Matx66d normal = cv::Matx66d::diag({0, 0, 0, prior, prior, prior});
    cv::Vec6d right_side;
    for (const auto& [terms, difference] : samples) {
      const double outlying = (difference - terms.dot(fit)) / (colour_fit.outlier_units * (1 << round));
      const cv::Vec6d weighted = terms / (1 + outlying * outlying);
      normal += weighted * terms.t();
      right_side += weighted * difference;
    }
    fit = normal.solve(right_side, cv::DECOMP_CHOLESKY);
  }
  return fit;
}

}  // namespace

ColourShift fit_colour_shift(const ShotFeatures& own, const ShotFeatures& partner,
                             std::span<const SamePlace> places, Pixels pitch) {
  std::vector<ColourSample> samples;
  for (const auto& [in_own, in_partner] : places) {
    const std::optional<cv::Vec4d> ours = mean_around(own, in_own);
    const std::optional<cv::Vec4d> theirs = mean_around(partner, in_partner);
    for (int channel = 0; ours && theirs && channel < Image::rgb; ++channel) {
      // The mean of the two colours is used, since noise in either alone would look like a slope.
      const double colour = ((*ours)[channel] + (*theirs)[channel]) / 2;
      ColourSample sample{{0, 0, 0, (colour - colour_fit.middle_colour) / colour_fit.colour_range,
                           in_own.x / pitch.value, in_own.y / pitch.value},
                          (*ours)[channel] - (*theirs)[channel]};
      sample.terms[channel] = 1;
      samples.push_back(sample);
    }
  }
  if (samples.empty()) return {};

  const cv::Vec6d fit = robust_fit(samples);
  const double slope = std::clamp(fit[3] / colour_fit.colour_range, -0.5, 0.5);
  const double from_mean = 1 / (1 - slope / 2);
  return {(cv::Vec3d(fit.val) - cv::Vec3d::all(slope * colour_fit.middle_colour)) * from_mean,
          static_cast<float>(slope * from_mean), cv::Point2d(fit[4], fit[5]) * from_mean / pitch.value};
}

}  // namespace tilewright

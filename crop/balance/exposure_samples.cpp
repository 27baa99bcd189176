#include "crop/balance/exposure_samples.hpp"

#include <opencv2/imgproc.hpp>
#include <optional>

#include "crop/balance/balance.hpp"
#include "crop/correlation.hpp"

namespace tilewright {
namespace {

/// The thresholds for comparing the colours of two pictures that overlap.
struct ExposureSamplingSettings {
  double block_tiles = 0.25;    ///< The side of a compared block.
  int blocks_from_seam = 3;     ///< How many rows of blocks lie on either side of the seam's own.
  double narrow_overlap = 0.5;  ///< A narrower overlap, in pitches, is also compared beyond the seam's ends.
  double wide_overlap = 1.3;    ///< In a wider one, every other block away from the seam is enough.
  /// Blocks keep this far from the first picture's edge, in pitches, so that parallax leaves them inside it.
  double room_for_parallax = 0.06;
  float darkest_level = 4;     ///< Darker values are skipped.
  float most_clipped = 0.01F;  ///< A value that draws more than this share from clipped ones is skipped.
  double min_ncc = 0.7;        ///< The least normalised cross-correlation of a matched block.
  double min_contrast = 0.7;   ///< A block with a lower standard deviation, in grey levels, is not matched.
  double search_along = 0.35;  ///< How far a block is looked for along the baseline, in pitches.
  double search_across = 0.1;  ///< The same across the baseline.
  float noise = 0.01F;         ///< The relative error of one value on smooth ground.
  float values_alike = 5;      ///< How many neighbouring values share their errors.
  /// Most of a block's scatter comes from misalignment, which cancels in its mean. On rendered woods the
  /// gains come out about this much closer than the scatter suggests.
  float error_share = 0.3F;
  float min_deviation = 0.002F;  ///< No sample counts as more exact than this.
};
constexpr ExposureSamplingSettings sampling;

cv::Point2d times(cv::Point2d a, cv::Point2d b) { return {a.x * b.x, a.y * b.y}; }
cv::Point2d over(cv::Point2d a, cv::Point2d b) { return {a.x / b.x, a.y / b.y}; }

/// A part of a thumbnail, in levels.
struct LevelBlock {
  cv::Mat4f values;
  cv::Mat1f grey;

  explicit LevelBlock(const cv::Mat4w& stored) : values(stored.size()), grey(stored.size()) {
    for (int row = 0; row < stored.rows; ++row) {
      for (int column = 0; column < stored.cols; ++column) {
        const cv::Vec4f value = cv::Vec4f(stored(row, column)) / Thumbnail::units_a_level;
        values(row, column) = value;
        grey(row, column) = (value[0] + value[1] + value[2]) / 3;
      }
    }
  }

  [[nodiscard]] bool is_usable(int i) const {
    return values(i)[3] <= sampling.most_clipped && grey(i) >= sampling.darkest_level;
  }
  /// A value's colour, with no channel so dark that its ratio would be unbounded.
  [[nodiscard]] cv::Vec3f colour(int i) const {
    return {std::max(1.0F, values(i)[0]), std::max(1.0F, values(i)[1]), std::max(1.0F, values(i)[2])};
  }
};

/// The values whose centres lie in `area`, which is in pitches.
cv::Rect values_in(const Thumbnail& picture, const cv::Rect2d& area) {
  const auto after = [&](PitchPoint place) {
    const cv::Point2d value = over(place - picture.first, picture.spacing);
    return cv::Point(cvCeil(value.x), cvCeil(value.y));
  };
  return cv::Rect(after(area.tl()), after(area.br())) & cv::Rect({}, picture.values.size());
}

cv::Point2d middle_of(const cv::Rect& block) {
  return cv::Point2d(block.tl() + block.br() - cv::Point(1, 1)) / 2;
}

LevelBlock block_around(const Thumbnail& picture, cv::Point2d middle, cv::Size size) {
  const cv::Point2d corner = middle - middle_of({{}, size});
  cv::Mat4w block;
  cv::warpAffine(picture.values, block, cv::Matx23d(1, 0, -corner.x, 0, 1, -corner.y), size, cv::INTER_LINEAR,
                 cv::BORDER_REPLICATE);
  return LevelBlock(block);
}

/// Where the middle of `block` lies in `first`, in values, or nullopt if it is not found.
std::optional<cv::Point2d> find_block(const cv::Mat1f& block, const Thumbnail& first, cv::Point2d expected,
                                      cv::Point direction) {
  const cv::Point2d reach =
      over(direction.x != 0 ? cv::Point2d(sampling.search_along, sampling.search_across)
                            : cv::Point2d(sampling.search_across, sampling.search_along),
           first.spacing) +
      cv::Point2d(block.size()) / 2;
  const cv::Rect area =
      cv::Rect(cv::Point(expected - reach), cv::Point(expected + reach)) & cv::Rect({}, first.values.size());
  const std::optional<CorrelationPeak> peak =
      area.empty() ? std::nullopt : find_peak(LevelBlock(first.values(area)).grey, block, sampling.min_ncc);
  return peak ? std::optional(middle_of({area.tl(), block.size()}) + peak->exact) : std::nullopt;
}

/// Compares the same ground in both pictures. Smooth places weigh most, since a misalignment of a value or
/// two changes nothing there.
std::optional<ColourRatio> ratio_between(const LevelBlock& first, const LevelBlock& second) {
  cv::Mat1f first_range;
  cv::Mat1f second_range;
  cv::morphologyEx(first.grey, first_range, cv::MORPH_GRADIENT, cv::Mat());
  cv::morphologyEx(second.grey, second_range, cv::MORPH_GRADIENT, cv::Mat());
  std::vector<ColourPair> pairs;
  pairs.reserve(first.grey.total());
  for (int i = 0; i < static_cast<int>(first.grey.total()); ++i) {
    if (!first.is_usable(i) || !second.is_usable(i)) continue;
    const float roughness = (first_range(i) / first.grey(i) + second_range(i) / second.grey(i)) / 4;
    pairs.push_back(
        {first.colour(i), second.colour(i), 1 / (sampling.noise * sampling.noise + roughness * roughness)});
  }
  if (3 * pairs.size() < first.grey.total()) return std::nullopt;
  ColourRatio ratio = typical_ratio(pairs, sampling.values_alike);
  ratio.deviation += sampling.min_deviation;
  ratio.error_share = sampling.error_share;
  return ratio;
}

cv::Rect2d area_shown(const Thumbnail& picture) {
  return {picture.first, cv::Size2d(times(cv::Point(picture.values.size()), picture.spacing))};
}

/// Compares the ground of `shared`, which is in pitches from the first picture's centre.
std::optional<ExposureSample> sample_block(const Thumbnail& first, const Thumbnail& second,
                                           cv::Point direction, const cv::Rect2d& shared) {
  const cv::Rect block = shared.empty() ? cv::Rect() : values_in(second, shared - cv::Point2d(direction));
  if (std::min(block.width, block.height) < 3) return std::nullopt;

  const PitchPoint in_second = second.first + times(middle_of(block), second.spacing);
  const cv::Point2d expected = over(in_second + cv::Point2d(direction) - first.first, first.spacing);
  const LevelBlock theirs(second.values(block));
  cv::Scalar mean;
  cv::Scalar contrast;
  cv::meanStdDev(theirs.grey, mean, contrast);
  const std::optional<cv::Point2d> found = contrast[0] > sampling.min_contrast
                                               ? find_block(theirs.grey, first, expected, direction)
                                               : std::nullopt;
  std::optional<ColourRatio> ratio =
      ratio_between(block_around(first, found.value_or(expected), block.size()), theirs);
  if (!ratio) return std::nullopt;
  // If the block was not matched, the two pictures may show different ground.
  if (!found) ratio->deviation += static_cast<float>(contrast[0] / mean[0] / 8);
  return ExposureSample{*ratio, first.first + times(found.value_or(expected), first.spacing), in_second};
}

std::vector<ExposureSample> sample_blocks(const Thumbnail& first, const Thumbnail& second,
                                          cv::Point direction) {
  const cv::Point2d across(std::abs(direction.y), std::abs(direction.x));
  const cv::Rect2d overlap = area_shown(first) & (area_shown(second) + cv::Point2d(direction));
  const double width = direction.x != 0 ? overlap.width : overlap.height;
  const cv::Rect2d within =
      area_shown(first) &
      (area_shown(first) - cv::Point2d(direction) * std::min(sampling.room_for_parallax, width / 3));
  const int beyond = width < sampling.narrow_overlap ? 2 : 0;
  std::vector<ExposureSample> samples;
  for (int away = -sampling.blocks_from_seam; away <= sampling.blocks_from_seam; ++away) {
    for (int part = -beyond; part < 4 + beyond; ++part) {
      if (width > sampling.wide_overlap && away != 0 && (away + part) % 2 != 0) continue;
      const PitchPoint middle = cv::Point2d(direction) * (0.5 + away * sampling.block_tiles) +
                                across * ((part - 1.5) * sampling.block_tiles);
      const cv::Point2d half(sampling.block_tiles / 2, sampling.block_tiles / 2);
      if (std::optional<ExposureSample> sample =
              sample_block(first, second, direction, within & cv::Rect2d(middle - half, middle + half))) {
        if (away == 0 && part >= 0 && part < 4) sample->seam_part = part;
        samples.push_back(*sample);
      }
    }
  }
  samples.shrink_to_fit();  // The samples of a whole capture are held at once.
  return samples;
}

std::vector<ExposureSample> sample_rims(const cv::Mat4w& first, const cv::Mat4w& second,
                                        cv::Point direction) {
  std::vector<ExposureSample> samples;
  for (int part = 0; part < 4; ++part) {
    const cv::Range rows(part * Thumbnail::rim_values / 4, (part + 1) * Thumbnail::rim_values / 4);
    if (const auto ratio = ratio_between(LevelBlock(first.rowRange(rows)), LevelBlock(second.rowRange(rows))))
      samples.emplace_back(sample_on_seam(*ratio, direction, part)).seam_part = part;
  }
  return samples;
}

}  // namespace

std::vector<ExposureSample> sample_exposure(const Thumbnail& first, const Thumbnail& second,
                                            cv::Point direction) {
  const ExposureCorrection::Edge own = ExposureCorrection::edge_towards(direction.x, direction.y);
  const ExposureCorrection::Edge other = ExposureCorrection::edge_towards(-direction.x, -direction.y);
  if (!first.rims.at(own).empty() && first.rims.at(own).size() == second.rims.at(other).size())
    return sample_rims(first.rims.at(own), second.rims.at(other), direction);
  if (direction.x != 0 ? first.abuts.x && second.abuts.x : first.abuts.z && second.abuts.z)
    return sample_borders(first.borders.at(own), second.borders.at(other), direction);
  return sample_blocks(first, second, direction);
}

}  // namespace tilewright

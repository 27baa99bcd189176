#include "crop/balance/exposure_samples.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>
#include <optional>

#include "core/image/image_matrix.hpp"

#include "crop/balance/balance.hpp"
#include "crop/correlation_peak.hpp"

namespace tilewright {
namespace {

/// The thresholds for comparing the brightness of two pictures.
struct ExposureSamplingSettings {
  double block_tiles = 0.25;     ///< The side of a compared block.
  int clipped_level = 253;       ///< Pixels this bright are skipped.
  float darkest_level = 4;       ///< Darker values are skipped.
  double min_ncc = 0.7;          ///< The least normalised cross-correlation of a matched block.
  double min_contrast = 0.7;     ///< A block with a lower standard deviation, in grey levels, is not matched.
  double search_along = 0.35;    ///< How far a block is looked for along the baseline, in pitches.
  double search_across = 0.1;    ///< The same across the baseline.
  float noise = 0.01F;           ///< The relative error of one value on smooth ground.
  float min_deviation = 0.002F;  ///< No sample counts as more exact than this.
};
constexpr ExposureSamplingSettings sampling;

int pixels_a_value(Pixels pitch) { return std::max(1, cvRound(pitch.value / 72)); }

cv::Point2d times(cv::Point2d a, cv::Point2d b) { return {a.x * b.x, a.y * b.y}; }
cv::Point2d over(cv::Point2d a, cv::Point2d b) { return {a.x / b.x, a.y / b.y}; }

/// The values whose centres lie in `area`, which is in pitches.
cv::Rect values_in(const Thumbnail& picture, const cv::Rect2d& area) {
  const auto after = [&](PitchPoint place) {
    const cv::Point2d value = over(place - picture.first, picture.spacing);
    return cv::Point(cvCeil(value.x), cvCeil(value.y));
  };
  return cv::Rect(after(area.tl()), after(area.br())) & cv::Rect({}, picture.levels.size());
}

cv::Point2d middle_of(const cv::Rect& block) {
  return cv::Point2d(block.tl() + block.br() - cv::Point(1, 1)) / 2;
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
      cv::Rect(cv::Point(expected - reach), cv::Point(expected + reach)) & cv::Rect({}, first.levels.size());
  cv::Scalar mean;
  cv::Scalar contrast;
  cv::meanStdDev(block, mean, contrast);
  const std::optional<CorrelationPeak> peak = contrast[0] > sampling.min_contrast && !area.empty()
                                                  ? find_peak(first.levels(area), block, sampling.min_ncc)
                                                  : std::nullopt;
  return peak ? std::optional(middle_of({area.tl(), block.size()}) + peak->exact) : std::nullopt;
}

/// The same ground in both pictures.
struct Blocks {
  cv::Mat1f first;
  cv::Mat1f second;
  cv::Mat1f usable;
};

struct Ratio {
  float logarithm = 0;
  float weight = 0;
};

/// The ratio at each usable value. Smooth places weigh most, since a misalignment of a value or two changes
/// nothing there.
std::vector<Ratio> ratios_in(const Blocks& blocks) {
  cv::Mat1f first_range;
  cv::Mat1f second_range;
  cv::morphologyEx(blocks.first, first_range, cv::MORPH_GRADIENT, cv::Mat());
  cv::morphologyEx(blocks.second, second_range, cv::MORPH_GRADIENT, cv::Mat());
  std::vector<Ratio> ratios;
  for (int i = 0; i < static_cast<int>(blocks.first.total()); ++i) {
    if (blocks.usable(i) == 0 || std::min(blocks.first(i), blocks.second(i)) < sampling.darkest_level)
      continue;
    const float roughness = (first_range(i) / blocks.first(i) + second_range(i) / blocks.second(i)) / 4;
    ratios.push_back({std::log(blocks.first(i) / blocks.second(i)),
                      1 / (sampling.noise * sampling.noise + roughness * roughness)});
  }
  return ratios;
}

/// The weighted mean of the middle half of the ratios, and its deviation. Whitecaps and occluded ground fall
/// outside that half.
std::pair<float, float> interquartile_mean(std::vector<Ratio> ratios) {
  constexpr float values_alike = 5;  // Neighbouring values share their errors.
  std::ranges::sort(ratios, {}, &Ratio::logarithm);
  float total = 0;
  float squares = 0;
  for (const Ratio& ratio : ratios) {
    total += ratio.weight;
    squares += ratio.weight * ratio.weight;
  }
  float before = 0;
  float sum = 0;
  std::pair quartiles(ratios.front().logarithm, ratios.front().logarithm);
  for (const auto [logarithm, weight] : ratios) {
    sum += logarithm *
           std::max(0.0F, std::min(before + weight, 0.75F * total) - std::max(before, 0.25F * total));
    if (before < 0.25F * total) quartiles.first = logarithm;
    if (before < 0.75F * total) quartiles.second = logarithm;
    before += weight;
  }
  return {2 * sum / total, (quartiles.second - quartiles.first) * std::sqrt(values_alike * squares) / total};
}

std::optional<ExposureSample> sample_block(const Thumbnail& first, const Thumbnail& second,
                                           cv::Point direction, const cv::Rect2d& area) {
  const cv::Rect2d in_first(first.first, cv::Size2d(times(cv::Point(first.levels.size()), first.spacing)));
  const cv::Rect2d shared = area & in_first;
  const cv::Rect block = shared.empty() ? cv::Rect() : values_in(second, shared - cv::Point2d(direction));
  if (std::min(block.width, block.height) < 3) return std::nullopt;

  const PitchPoint in_second = second.first + times(middle_of(block), second.spacing);
  const cv::Point2d expected = over(in_second + cv::Point2d(direction) - first.first, first.spacing);
  Blocks blocks{{}, second.levels(block).clone()};
  const std::optional<cv::Point2d> found = find_block(blocks.second, first, expected, direction);
  cv::getRectSubPix(first.levels, block.size(), found.value_or(expected), blocks.first);
  cv::getRectSubPix(first.usable, block.size(), found.value_or(expected), blocks.usable);
  blocks.usable.setTo(0, (blocks.usable < 0.99) | (second.usable(block) == 0));
  const std::vector<Ratio> ratios = ratios_in(blocks);
  if (3 * std::ssize(ratios) < block.area()) return std::nullopt;

  const auto [difference, deviation] = interquartile_mean(ratios);
  // If the block was not matched, the two pictures may show different ground.
  cv::Scalar mean;
  cv::Scalar contrast;
  cv::meanStdDev(blocks.second, mean, contrast);
  const double mismatch = found ? 0 : contrast[0] / mean[0] / 8;
  return ExposureSample{difference, sampling.min_deviation + deviation + static_cast<float>(mismatch),
                        first.first + times(found.value_or(expected), first.spacing), in_second};
}

constexpr int rim_values = 128;

/// The overlaps at a picture's left and right, along its cell.
std::array<cv::Mat1f, 2> rims_of(const cv::Mat& picture, Pixels pitch, Pixels length) {
  const int width = picture.cols - cvRound(pitch.value);
  const int rows = std::min(picture.rows, cvRound(length.value));
  if (width < 1) return {};
  const auto rim = [&](int left) {
    cv::Mat colours;
    picture(cv::Rect(left, (picture.rows - rows) / 2, width, rows)).convertTo(colours, CV_32F);
    cv::resize(colours, colours, {std::min(width, 4), rim_values}, 0, 0, cv::INTER_AREA);
    cv::Mat1f levels;
    cv::transform(colours, levels, cv::Matx13f::all(1.0F / 3));
    return levels;
  };
  return {rim(0), rim(picture.cols - width)};
}

std::vector<ExposureSample> sample_rims(const cv::Mat1f& first, const cv::Mat1f& second,
                                        cv::Point direction) {
  const cv::Point2f across(static_cast<float>(std::abs(direction.y)),
                           static_cast<float>(std::abs(direction.x)));
  std::vector<ExposureSample> samples;
  for (int part = 0; part < 4; ++part) {
    const cv::Range rows(part * rim_values / 4, (part + 1) * rim_values / 4);
    Blocks blocks{first.rowRange(rows).clone(), second.rowRange(rows).clone()};
    blocks.usable = cv::Mat(cv::max(blocks.first, blocks.second) < sampling.clipped_level);
    const std::vector<Ratio> ratios = ratios_in(blocks);
    if (3 * ratios.size() < blocks.first.total()) continue;
    const auto [difference, deviation] = interquartile_mean(ratios);
    const cv::Point2f along = across * ((part - 1.5) * sampling.block_tiles);
    const cv::Point2f to_seam = cv::Point2f(direction) / 2;
    samples.push_back(
        {difference, sampling.min_deviation + deviation, along + to_seam, along - to_seam, part});
  }
  return samples;
}

}  // namespace

Thumbnail Thumbnail::of_screenshot(const Image& picture, ShotPoint first_pixel, PerAxis<Pixels> pitch,
                                   PerAxis<bool> with_rims) {
  const int side = pixels_a_value(std::min(pitch.x, pitch.z));
  const cv::Point2d pitches(pitch.x.value, pitch.z.value);
  const cv::Size size(picture.width() / side, picture.height() / side);
  Thumbnail small{cv::Mat1f(size), cv::Mat1f(size),
                  over(first_pixel + cv::Point2d(side - 1, side - 1) / 2, pitches),
                  over(cv::Point2d(side, side), pitches)};
  if (with_rims.x)
    std::ranges::copy(rims_of(as_matrix(picture), pitch.x, pitch.z),
                      small.rims.begin() + ExposureCorrection::west);
  if (with_rims.z)
    std::ranges::copy(rims_of(as_matrix(picture).t(), pitch.z, pitch.x),
                      small.rims.begin() + ExposureCorrection::north);

  // The sums are kept whole, since rounding to a grey level would be 2% of a dark sea.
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
          *std::max_element(peaks.begin() + column * run, peaks.begin() + (column + 1) * run) <
                  sampling.clipped_level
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
  return of_screenshot(resized, cv::Point2d(1 - side, 1 - side) / 2, {pitch, pitch});
}

std::vector<ExposureSample> sample_exposure(const Thumbnail& first, const Thumbnail& second,
                                            cv::Point direction) {
  const cv::Mat1f& own_rim = first.rims.at(ExposureCorrection::edge_towards(direction.x, direction.y));
  const cv::Mat1f& other_rim = second.rims.at(ExposureCorrection::edge_towards(-direction.x, -direction.y));
  if (!own_rim.empty() && own_rim.size() == other_rim.size())
    return sample_rims(own_rim, other_rim, direction);

  constexpr int blocks_from_seam = 3;
  const cv::Point2d across(std::abs(direction.y), std::abs(direction.x));
  std::vector<ExposureSample> samples;
  for (int away = -blocks_from_seam; away <= blocks_from_seam; ++away) {
    for (int part = 0; part < 4; ++part) {
      const PitchPoint middle = cv::Point2d(direction) * (0.5 + away * sampling.block_tiles) +
                                across * ((part - 1.5) * sampling.block_tiles);
      const cv::Point2d half(sampling.block_tiles / 2, sampling.block_tiles / 2);
      if (std::optional<ExposureSample> sample =
              sample_block(first, second, direction, {middle - half, middle + half})) {
        if (away == 0) sample->seam_part = part;
        samples.push_back(*sample);
      }
    }
  }
  return samples;
}

}  // namespace tilewright

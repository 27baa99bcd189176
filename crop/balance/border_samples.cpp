#include "crop/balance/border_samples.hpp"

#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/image/image_matrix.hpp"
#include "crop/balance/balance.hpp"

namespace tilewright {
namespace {

/// The thresholds for comparing two pictures across a seam.
struct BorderSettings {
  int colour_depth = 2;          ///< How many rows of pixels give a border's colour.
  int depth = 3;                 ///< How many give its roughness.
  float clipped_level = 253;     ///< Colours with a channel this bright are skipped.
  float darkest_level = 4;       ///< Darker colours are skipped.
  float noise = 0.01F;           ///< The relative error of one colour on smooth ground.
  float values_alike = 3;        ///< How many neighbouring colours share their errors.
  float min_deviation = 0.002F;  ///< No sample counts as more exact than this.
  /// A sample's error in levels, since rounding does not average out on flat ground such as a calm sea.
  float rounding = 0.6F;
  /// A larger step in brightness, or in one channel against the brightness, is taken for an edge on the
  /// ground.
  float max_step = 0.35F;
  float max_cast = 0.15F;
  /// Where the fine detail on both sides has the same sign this much more often than not, the ground
  /// continues however large the step is.
  double same_ground = 0.5;
  int detail_pixels = 9;       ///< Detail is a pixel's difference from the mean of this many.
  float least_detail = 0.25F;  ///< In levels. Less has no sign.
};
constexpr BorderSettings border_settings;

/// What a border shows at each pixel along its edge.
struct BorderProfile {
  cv::Mat3f colours;
  cv::Mat1f grey;
  cv::Mat1f roughness;  ///< The variance around the pixel, relative to its brightness.
  cv::Mat1b is_usable;

  explicit BorderProfile(const Border& border) {
    cv::Mat4f pixels;
    border.convertTo(pixels, CV_32F);
    cv::Mat4f outer;
    cv::reduce(pixels.rowRange(0, std::min(border.rows, border_settings.colour_depth)), outer, 0,
               cv::REDUCE_AVG);
    cv::cvtColor(outer, colours, cv::COLOR_RGBA2RGB);
    cv::transform(colours, grey, cv::Matx13f::all(1.0F / 3));
    const float brightest = border_settings.clipped_level;
    cv::inRange(outer, cv::Scalar(0, 0, 0, 255), cv::Scalar(brightest, brightest, brightest, 255), is_usable);
    is_usable &= grey >= border_settings.darkest_level;
    cv::max(colours, cv::Scalar::all(1), colours);

    cv::Mat1f levels;
    cv::transform(pixels, levels, cv::Matx14f(1, 1, 1, 0) / 3.0F);
    const auto local_mean = [](const cv::Mat1f& values) {
      cv::Mat1f mean;
      cv::reduce(values, mean, 0, cv::REDUCE_AVG);
      cv::blur(mean, mean, {3, 1});
      return mean;
    };
    const cv::Mat1f mean = local_mean(levels);
    const cv::Mat1f squared = cv::Mat(mean.mul(mean));
    roughness = cv::Mat(cv::max(local_mean(cv::Mat(levels.mul(levels))) - squared, 0) / (squared + 1));
  }
};

std::optional<ColourRatio> ratio_along(const BorderProfile& first, const BorderProfile& second,
                                       cv::Range part) {
  std::vector<ColourPair> pairs;
  float levels = 0;
  for (int i = part.start; i < part.end; ++i) {
    if (first.is_usable(i) == 0 || second.is_usable(i) == 0) continue;
    // Smooth places weigh most, since the ground changes least from one side of the seam to the other there.
    pairs.push_back(
        {first.colours(i), second.colours(i),
         1 / (border_settings.noise * border_settings.noise + first.roughness(i) + second.roughness(i))});
    levels += (first.grey(i) + second.grey(i)) / 2;
  }
  if (3 * std::ssize(pairs) <= part.size()) return std::nullopt;
  ColourRatio ratio = typical_ratio(pairs, border_settings.values_alike);
  ratio.deviation = std::hypot(ratio.deviation + border_settings.min_deviation,
                               border_settings.rounding * static_cast<float>(pairs.size()) / levels);
  return ratio;
}

bool is_too_large_for_exposure(const ExposureSample& sample) {
  return std::abs(sample.brightness()) > border_settings.max_step ||
         cv::norm(sample.difference - cv::Vec3f::all(sample.brightness()), cv::NORM_INF) >
             border_settings.max_cast;
}

/// Whether the same fine pattern runs along both sides. Flat ground has none. Only signs count, so that one
/// road across two fields does not decide it.
bool has_same_detail(const Border& first, const Border& second) {
  const auto signs_of = [](const Border& border) {
    cv::Mat1b grey;
    cv::cvtColor(border.row(0), grey, cv::COLOR_RGBA2GRAY);
    cv::Mat1f detail;
    cv::boxFilter(grey, detail, CV_32F, {border_settings.detail_pixels, 1});
    std::transform(grey.begin(), grey.end(), detail.begin(), detail.begin(), [](float level, float mean) {
      return std::abs(level - mean) < border_settings.least_detail ? 0 : std::copysign(1.0F, level - mean);
    });
    return detail;
  };
  return signs_of(first).dot(signs_of(second)) > border_settings.same_ground * first.cols;
}

}  // namespace

std::array<Border, 4> borders_of(const Image& picture) {
  const cv::Mat all = as_matrix(picture);
  const int depth = std::min({border_settings.depth, all.cols, all.rows});
  const auto border = [&](const cv::Mat& rows, bool is_last) {
    Border made;
    if (picture.has_alpha()) {
      rows.copyTo(made);
    } else {
      cv::cvtColor(rows, made, cv::COLOR_RGB2RGBA);
    }
    if (is_last) cv::flip(made, made, 0);
    return made;
  };
  return {border(all.colRange(0, depth).t(), false),
          border(all.colRange(all.cols - depth, all.cols).t(), true), border(all.rowRange(0, depth), false),
          border(all.rowRange(all.rows - depth, all.rows), true)};
}

std::vector<ExposureSample> sample_borders(const Border& first, const Border& second, cv::Point direction) {
  // A master that stands in for a deleted picture may have another size.
  Border fitted;
  cv::resize(second, fitted, {first.cols, second.rows}, 0, 0, cv::INTER_AREA);
  const BorderProfile own(first);
  const BorderProfile other(fitted);

  constexpr int parts = ExposureCorrection::parts;
  std::vector<ExposureSample> samples;
  for (int part = 0; part < parts; ++part) {
    if (const auto ratio =
            ratio_along(own, other, {part * first.cols / parts, (part + 1) * first.cols / parts}))
      samples.push_back(sample_on_seam(*ratio, direction, part));
  }
  if (std::ranges::any_of(samples, is_too_large_for_exposure) && !has_same_detail(first, fitted))
    std::erase_if(samples, is_too_large_for_exposure);
  return samples;
}

}  // namespace tilewright

#include "crop/checks/fingerprint.hpp"

#include <fmt/format.h>
#include <charconv>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/statistics.hpp"
#include "crop/grid/overlap_match.hpp"

namespace tilewright {
namespace {

/// The thresholds for comparing fingerprints, in grey levels unless they say otherwise.
struct FingerprintSettings {
  double min_gradient = 2;         ///< Smaller gradients are not texture.
  double gradient_quantile = 0.6;  ///< Where that is tested, so that a cursor on open sea does not count.
  double max_difference = 8;       ///< Waves change a level by up to this between two shots of one view.
  double max_gradient = 4;         ///< A cap, or something drawn on both screens would outweigh the ground.
  double min_correlation = 0.85;   ///< Of the gradients of one view, from 0 to 1.
};
constexpr FingerprintSettings fingerprinting;

using Levels = std::span<const std::uint8_t>;

template <typename Cells>
Cells cells_of(const Image& picture, cv::Size size) {
  Cells cells{};
  cv::resize(grey_of(picture, /*is_turned=*/false), cv::Mat1b(size.height, size.width, cells.data()), size, 0,
             0, cv::INTER_AREA);
  return cells;
}

/// The change from each level to the next. A smooth glare has almost none.
std::vector<double> gradients_in(Levels levels) {
  std::vector<double> gradients;
  for (std::size_t i = 1; i < levels.size(); ++i) gradients.push_back(levels[i] - levels[i - 1]);
  return gradients;
}

bool has_gradients(Levels levels) {
  std::vector<double> sizes = gradients_in(levels);
  for (double& gradient : sizes) gradient = std::abs(gradient);
  return quantile(sizes, fingerprinting.gradient_quantile) >= fingerprinting.min_gradient;
}

bool are_close(Levels a, Levels b) {
  const double gain = std::accumulate(a.begin(), a.end(), 1.0) / std::accumulate(b.begin(), b.end(), 1.0);
  std::size_t apart = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    apart += static_cast<std::size_t>(std::abs(a[i] - gain * b[i]) > fingerprinting.max_difference);
  return apart <= a.size() / 10;
}

bool have_same_texture(Levels a, Levels b) {
  constexpr double cap = fingerprinting.max_gradient;
  const cv::Mat ours = cv::min(cv::max(cv::Mat(gradients_in(a), true), -cap), cap);
  const cv::Mat theirs = cv::min(cv::max(cv::Mat(gradients_in(b), true), -cap), cap);
  return has_gradients(a) && has_gradients(b) &&
         ours.dot(theirs) > fingerprinting.min_correlation * cv::norm(ours) * cv::norm(theirs);
}

}  // namespace

Fingerprint::Top Fingerprint::top_of(const Image& first_rows) { return cells_of<Top>(first_rows, {64, 1}); }

PixelRect Fingerprint::centre_window(PixelSize frame) {
  const int shorter = std::min(frame.width, frame.height);
  const int side = std::min(shorter, 16 * std::max(1, shorter / 128));
  return {(frame.width - side) / 2, (frame.height - side) / 2, side, side};
}

Fingerprint::Centre Fingerprint::centre_of(const Image& window) { return cells_of<Centre>(window, {16, 16}); }

bool Fingerprint::could_be_alike(const Top& a, const Top& b) { return are_close(a, b) || are_close(b, a); }

bool Fingerprint::is_textured() const { return has_gradients(top) || has_gradients(centre); }

bool Fingerprint::is_same_textured_view_as(const Fingerprint& other) const {
  if (!could_be_alike(top, other.top) ||
      !(are_close(centre, other.centre) || are_close(other.centre, centre)))
    return false;
  return has_gradients(centre) || has_gradients(other.centre) ? have_same_texture(centre, other.centre)
                                                              : have_same_texture(top, other.top);
}

std::string to_text(const Fingerprint& print) {
  return fmt::format("{:02x}{:02x}", fmt::join(print.top, ""), fmt::join(print.centre, ""));
}

std::optional<Fingerprint> parse_fingerprint(std::string_view text) {
  Fingerprint print;
  if (text.size() != 2 * (print.top.size() + print.centre.size())) return std::nullopt;
  const char* digits = text.data();
  for (const std::span<std::uint8_t> levels :
       {std::span<std::uint8_t>(print.top), std::span<std::uint8_t>(print.centre)}) {
    for (std::uint8_t& level : levels) {
      if (std::from_chars(digits, digits + 2, level, 16).ptr != digits + 2) return std::nullopt;
      digits += 2;
    }
  }
  return print;
}

}  // namespace tilewright

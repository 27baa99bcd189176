#include "crop/relief/dense/edge_votes.hpp"

#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/wide_vectors.hpp"

namespace tilewright {
namespace {

struct VoteSettings {
  int radius = 4;  ///< In cells. Every second one within it votes.
  int stride = 2;
  int least_step = 6;              ///< In parts of a label.
  std::uint8_t colour_range = 14;  ///< A cell whose colour differs by this much has no vote.
  // How many times a cell must be outvoted to change sides.
  int majority_if_trusted = 2;
  int majority_to_rise = 2;  ///< A wall has the height of neither side, and disappears if it takes the lower.
};
constexpr VoteSettings vote_settings;

/// Cells vote in pieces of a row that fill a vector.
constexpr int piece = 32;

/// All that a vote reads, from some cell on along its row.
struct Voters {
  std::array<const std::uint8_t*, Image::rgb> colours;
  const std::uint8_t* parts;
  const std::uint8_t* is_trusted;
};

/// The weights of the votes for one side of a step, and the weighted sums of their labels.
struct Tally {
  std::array<std::uint8_t, piece> weights{};
  std::array<std::uint16_t, piece> sums{};
};

void add_votes(const Voters own, const Voters other, const std::uint8_t* middles, int count, Tally& high,
               Tally& low) {
  const std::uint8_t range = vote_settings.colour_range;
  for (std::size_t x = 0; x < static_cast<std::size_t>(count); ++x) {
    const auto apart = [&](std::size_t channel) {
      return distance_between(own.colours[channel][x], other.colours[channel][x]);
    };
    const std::uint8_t distance = std::max(std::max(apart(0), apart(1)), apart(2));
    const auto weight = static_cast<std::uint8_t>(
        static_cast<std::uint8_t>(range - std::min(distance, range)) / 4 & other.is_trusted[x]);
    const std::uint8_t for_high = weight & (other.parts[x] > middles[x] ? 255 : 0);
    const auto for_low = static_cast<std::uint8_t>(weight - for_high);
    high.weights[x] = static_cast<std::uint8_t>(high.weights[x] + for_high);
    low.weights[x] = static_cast<std::uint8_t>(low.weights[x] + for_low);
    high.sums[x] = static_cast<std::uint16_t>(high.sums[x] + for_high * other.parts[x]);
    low.sums[x] = static_cast<std::uint16_t>(low.sums[x] + for_low * other.parts[x]);
  }
}

class EdgeVote {
 public:
  EdgeVote(const cv::Mat1b& parts, const cv::Mat1b& is_trusted, const FeaturePlanes& own)
      : planes_{padded(own[0]), padded(own[1]), padded(own[2]), padded(parts), padded(is_trusted)} {
    const cv::Mat1b window(cv::Size(1, 1) * (2 * vote_settings.radius + 1), std::uint8_t{1});
    cv::Mat lowest;
    cv::Mat highest;
    cv::erode(parts, lowest, window);
    cv::dilate(parts, highest, window);
    cv::addWeighted(lowest, 0.5, highest, 0.5, 0, middles_);
    cv::compare(highest - lowest, vote_settings.least_step, is_near_step_, cv::CMP_GE);
  }

  /// Votes on a row, and skips the many pieces that have no step.
  void vote(int row, std::uint8_t* parts) {
    for (int first = 0; first < middles_.cols; first += piece) {
      const int count = std::min(piece, middles_.cols - first);
      const std::uint8_t* is_near_step = is_near_step_[row] + first;
      if (std::accumulate(is_near_step, is_near_step + count, std::uint8_t{0}, std::bit_or<std::uint8_t>()) ==
          0)
        continue;
      count == piece ? count_votes({first, row}, piece) : count_votes({first, row}, count);
      for (int x = 0; x < count; ++x) {
        if (is_near_step[x] != 0) decide({first + x, row}, x, parts[first + x]);
      }
    }
  }

 private:
  static cv::Mat1b padded(const cv::Mat1b& plane) {
    const int border = vote_settings.radius;
    cv::Mat1b all;
    cv::copyMakeBorder(plane, all, border, border, border, border, cv::BORDER_REPLICATE);
    return all;
  }

  [[nodiscard]] Voters voters_at(cv::Point cell) const {
    const std::ptrdiff_t at =
        (cell.y + vote_settings.radius) * planes_[0].cols + cell.x + vote_settings.radius;
    return {{planes_[0].data + at, planes_[1].data + at, planes_[2].data + at},
            planes_[3].data + at,
            planes_[4].data + at};
  }

  void count_votes(cv::Point first, int count) {
    Tally low;
    Tally high;
    const Voters own = voters_at(first);
    const std::uint8_t* middles = &middles_(first);
    for (int down = -vote_settings.radius; down <= vote_settings.radius; down += vote_settings.stride) {
      for (int across = -vote_settings.radius; across <= vote_settings.radius; across += vote_settings.stride)
        add_votes(own, voters_at(first + cv::Point(across, down)), middles, count, high, low);
    }
    tallies_ = {low, high};
  }

  void decide(cv::Point cell, int in_piece, std::uint8_t& parts) const {
    const auto x = static_cast<std::size_t>(in_piece);
    const std::size_t own_side = parts > middles_(cell) ? 1 : 0;
    const int against = tallies_[1 - own_side].weights[x];
    const int majority = *voters_at(cell).is_trusted != 0 ? vote_settings.majority_if_trusted : 1;
    const int own = majority * tallies_[own_side].weights[x];
    if (own_side == 0 ? against > own * vote_settings.majority_to_rise
                      : against * vote_settings.majority_to_rise > own)
      parts = static_cast<std::uint8_t>(tallies_[1 - own_side].sums[x] / against);
  }

  std::array<cv::Mat1b, 5> planes_;
  cv::Mat1b middles_;  ///< Halfway up the step near each cell.
  cv::Mat1b is_near_step_;
  std::array<Tally, 2> tallies_;  ///< The votes of one piece, for the low side and for the high one.
};

}  // namespace

cv::Mat1b snapped_to_edges(const cv::Mat1b& parts, const cv::Mat1b& is_trusted, const FeaturePlanes& own) {
  EdgeVote vote(parts, is_trusted, own);
  cv::Mat1b snapped = parts.clone();
  with_wide_vectors([&] {
    for (int row = 0; row < parts.rows; ++row) vote.vote(row, snapped[row]);
  });
  return snapped;
}

}  // namespace tilewright

#include "crop/grid/flat_overlaps.hpp"

#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "crop/grid/block_sampler.hpp"
#include "crop/grid/overlap_match.hpp"

namespace tilewright {
namespace {

constexpr std::size_t max_flat_blocks = 120;  ///< Sampling stops after this many blocks.
constexpr int pairs_to_be_sure = 5;           ///< An axis is settled when this many pairs agree.
/// This many textured pairs that do not agree show that more will not.
constexpr int pairs_to_give_up = 24;

/// What one pair of neighbours says.
struct OverlapVote {
  bool along_z = false;
  bool is_textured = false;
  std::optional<Overlap> overlap;
  /// The pictures also join the other way round, so an overlap of 0 may be chance.
  bool joins_backwards = false;
  SampledShot sampled_shot;
};

std::vector<OverlapVote> votes_in(const GridPictures& pictures, Block block) {
  std::map<TileIndex, std::pair<cv::Mat1b, Digest>> greys;
  for (const TileIndex cell : TileRange{block, block.moved(1, 1)}.tiles()) {
    try {
      if (!pictures.has(cell)) continue;
      const PictureFile file = pictures.file_of(cell);
      greys[cell] = {grey_of(file.read_all(), /*is_turned=*/false), digest_of(file.bytes())};
    } catch (const InputError&) {
      continue;  // The damage is reported when the picture's tile is made.
    }
  }

  std::vector<OverlapVote> votes;
  for (const auto& [first, second] : pairs_in(block)) {
    if (!greys.contains(first) || !greys.contains(second)) continue;
    const bool along_z = first.x == second.x;
    const auto along = [&](TileIndex cell) {
      return along_z ? cv::Mat1b(greys[cell].first.t()) : greys[cell].first;
    };
    const cv::Mat1b left = along(first);
    const cv::Mat1b right = along(second);
    const std::optional<Overlap> overlap = match_overlap(left, right);
    votes.push_back({along_z,
                     overlap || has_textured_seam(left, right),
                     overlap,
                     overlap && overlap->width < Pixels{2} &&
                         !overlap->is_clearly_better_than(match_overlap(right, left)),
                     {pictures.lattice().camera_of(first), greys[first].second}});
  }
  return votes;
}

AxisOverlap count_votes(const std::vector<OverlapVote>& votes, bool along_z) {
  AxisOverlap axis;
  std::vector<Overlap> overlaps;
  std::map<long, std::size_t> whole_widths;
  for (const OverlapVote& vote : votes) {
    if (vote.along_z != along_z) continue;
    ++axis.pairs;
    axis.textured += vote.is_textured ? 1 : 0;
    if (!vote.overlap || vote.joins_backwards) continue;
    overlaps.push_back(*vote.overlap);
    ++whole_widths[std::lround(vote.overlap->width.value)];
  }
  if (overlaps.empty()) return axis;

  const auto likeliest = static_cast<double>(commonest(whole_widths));
  std::vector<double> offsets;
  int sharp = 0;
  for (const Overlap& overlap : overlaps) {
    if (std::abs(overlap.width.value - likeliest) >= 1) continue;
    offsets.push_back(overlap.width.value - likeliest);
    sharp += overlap.is_sharp ? 1 : 0;
  }
  axis.agreeing = static_cast<int>(offsets.size());
  // The edges of unrelated pictures meet by chance now and then, so a width under 2 needs more votes than a
  // real overlap.
  const int needed =
      std::max(std::min(2, axis.textured), likeliest < 2 ? (axis.textured + 1) / 2 : axis.textured / 8);
  if (axis.agreeing < needed || 5 * offsets.size() < 3 * overlaps.size()) return axis;
  const double middle = median(offsets);
  for (double& offset : offsets) offset -= middle;
  axis.width = snapped({likeliest + middle});
  axis.spread = {rounded_to(root_mean_square(offsets), 3)};
  axis.is_sharp = 2 * sharp > axis.agreeing;
  return axis;
}

}  // namespace

Pixels snapped(Pixels length) {
  constexpr double matching_error = 0.1;
  return {rounded_to(length.value, std::abs(std::remainder(length.value, 1)) <= matching_error ? 0 : 3)};
}

FlatOverlaps measure_flat_overlaps(const GridPictures& pictures, const Run& run) {
  const TileRange range = TileRange::around(pictures.cells());
  const auto is_settled = [](const AxisOverlap& axis, int lines) {
    return lines < 2 || (axis.width && axis.agreeing >= pairs_to_be_sure) ||
           axis.textured >= pairs_to_give_up;
  };
  BlockSampler sampler(pictures);
  std::vector<OverlapVote> votes;
  FlatOverlaps found;
  for (std::size_t tried = 0; tried < max_flat_blocks && !(is_settled(found.along.x, range.columns()) &&
                                                           is_settled(found.along.z, range.rows()));) {
    const std::vector<Block> batch = sampler.next_batch();
    if (batch.empty()) break;
    std::vector<std::vector<OverlapVote>> more(batch.size());
    parallel_for(batch.size(), run.jobs, [&](std::size_t i) { more[i] = votes_in(pictures, batch[i]); });
    tried += batch.size();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      votes.insert(votes.end(), more[i].begin(), more[i].end());
      const auto matched =
          std::ranges::find_if(more[i], [](const OverlapVote& vote) { return vote.overlap.has_value(); });
      if (matched == more[i].end()) continue;
      found.sampled_shots.push_back(matched->sampled_shot);
      sampler.try_next_to(batch[i]);
    }
    found.along = {count_votes(votes, false), count_votes(votes, true)};
  }
  return found;
}

}  // namespace tilewright

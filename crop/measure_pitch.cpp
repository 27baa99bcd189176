#include "crop/measure_pitch.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <deque>
#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "crop/pair_pitch.hpp"

namespace tilewright {
namespace {

/// Blocks between two looks at the fit. Fixed, so that the result does not depend on --jobs.
constexpr std::size_t blocks_in_batch = 4;
constexpr std::size_t most_blocks = 240;
constexpr std::size_t most_pairs = 120;
constexpr std::size_t most_witnesses = 4;

/// Two by two cameras, named by the south-west one: four decodes give four pairs.
using Block = TileIndex;

struct Findings {
  std::vector<PairPitch> pairs;
  TexturedPairs textured;
  std::vector<Witness> witnesses;
  std::vector<std::pair<Pixels, SeamSample>> seams;  ///< With the pitch of their pair.
};

class BlockSurvey {
 public:
  BlockSurvey(const Capture& capture, Block block) : capture_(capture) {
    const TileIndex east{block.x + 1, block.z};
    const TileIndex north{block.x, block.z + 1};
    const TileIndex north_east{block.x + 1, block.z + 1};
    measure(block, east);
    measure(north, block);
    measure(north, north_east);
    measure(north_east, east);
  }

  Findings findings;

 private:
  struct Picture {
    CentreBands bands;
    Digest content;
  };

  /// Null if the screenshot is missing, damaged or blank.
  const Picture* picture(TileIndex tile) {
    const auto [entry, is_new] = pictures_.try_emplace(tile);
    const Screenshot* shot = capture_.picture_of(tile);
    if (is_new && shot != nullptr) {
      try {
        const PictureFile file(capture_.path_of(tile));
        static_cast<void>(capture_.place_in_frame(*shot, file));
        CentreBands bands(file.read_all());
        if (is_worth_matching(bands)) entry->second = {std::move(bands), digest_of(file.bytes())};
      } catch (const InputError&) {
        return nullptr;  // The stage that needs the screenshot names it.
      }
    }
    return entry->second ? &*entry->second : nullptr;
  }

  void measure(TileIndex west_or_north, TileIndex east_or_south) {
    if (capture_.picture_of(east_or_south) == nullptr) return;
    const Picture* first = picture(west_or_north);
    const Picture* second = first != nullptr ? picture(east_or_south) : nullptr;
    if (second == nullptr) return;
    const bool along_z = west_or_north.x == east_or_south.x;
    ++(along_z ? findings.textured.along_z : findings.textured.along_x);
    const auto band = along_z ? &CentreBands::north_to_south : &CentreBands::west_to_east;
    if (std::optional<PairPitch> pair = measure_pair(first->bands.*band, second->bands.*band)) {
      pair->along_z = along_z;
      findings.pairs.push_back(*pair);
      for (const SeamSample& seam : sample_seam(first->bands.*band, second->bands.*band, pair->pitch))
        findings.seams.emplace_back(pair->pitch, seam);
      findings.witnesses = {{capture_.grid.camera_of(west_or_north), first->content}};
    }
  }

  const Capture& capture_;
  std::map<TileIndex, std::optional<Picture>> pictures_;
};

/// Hands out blocks scattered over the capture. The blocks between those come after them, and hold the
/// remaining pairs.
class BlockSampler {
 public:
  explicit BlockSampler(const Capture& capture) {
    std::vector<TileIndex> tiles = capture.cameras_on_disk();
    std::erase_if(tiles, [&](TileIndex tile) {
      const CameraPosition camera = capture.grid.camera_of(tile);
      return std::max(std::abs(camera.x), std::abs(camera.z)) > limits::coordinate;
    });
    const TileIndex first = TileRange::around(tiles).south_west;
    std::set<std::tuple<int, Digest, Block>> ordered;
    for (const TileIndex tile : tiles) {
      for (const int between : {0, 1}) {
        const Block block{tile.x - ((tile.x - first.x + between) & 1),
                          tile.z - ((tile.z - first.z + between) & 1)};
        ordered.emplace(between, key_of(block), block);
      }
    }
    for (const auto& [between, scatter, block] : ordered) queue_.push_back(block);
    unused_.insert(queue_.begin(), queue_.end());
  }

  std::vector<Block> next_batch() {
    std::vector<Block> batch;
    for (; !queue_.empty() && batch.size() < blocks_in_batch; queue_.pop_front()) {
      if (unused_.erase(queue_.front()) > 0) batch.push_back(queue_.front());
    }
    return batch;
  }

  /// Land lies next to land, which matters for a small island in a wide sea.
  void try_next_to(Block block) {
    for (const auto [dx, dz] : {std::array{2, 0}, {0, 2}, {-2, 0}, {0, -2}}) {
      queue_.push_front({block.x + dx, block.z + dz});
    }
  }

 private:
  std::deque<Block> queue_;
  std::set<Block> unused_;
};

/// A thousandth of a pixel is below the noise.
Pixels rounded(Pixels length) { return {rounded_to(length.value, 3)}; }

Measurement measurement_of(const PitchFit& fit, Findings all) {
  std::vector<double> jumps;
  std::vector<double> differences;
  for (const auto& [pitch, seam] : all.seams) {
    // Beside a repeated frame the ground seems to move twice as far.
    if (pitch > fit.pitch * 1.5) continue;
    jumps.push_back((seam.shift - fit.pitch).value);
    differences.push_back(std::abs(seam.light));
  }
  all.witnesses.resize(std::min(all.witnesses.size(), most_witnesses));
  return {fit.pairs,
          static_cast<int>(all.pairs.size()),
          rounded(fit.spread),
          all.witnesses,
          rounded({root_mean_square(jumps)}),
          differences.empty() ? 0 : rounded_to(quantile(differences, 0.6), 4)};
}

std::pair<PitchFit, Findings> survey(const Capture& capture, const Run& run) {
  BlockSampler sampler(capture);
  Findings all;
  PitchFit fit = fit_pitch({}, {}, capture.frame);
  for (std::size_t tried = 0; !fit.settled && tried < most_blocks && all.pairs.size() < most_pairs;) {
    const std::vector<Block> batch = sampler.next_batch();
    if (batch.empty()) break;
    std::vector<Findings> found(batch.size());
    parallel_for(batch.size(), run.jobs,
                 [&](std::size_t i) { found[i] = BlockSurvey(capture, batch[i]).findings; });
    tried += batch.size();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      all.pairs.insert(all.pairs.end(), found[i].pairs.begin(), found[i].pairs.end());
      all.witnesses.insert(all.witnesses.end(), found[i].witnesses.begin(), found[i].witnesses.end());
      all.seams.insert(all.seams.end(), found[i].seams.begin(), found[i].seams.end());
      all.textured.along_x += found[i].textured.along_x;
      all.textured.along_z += found[i].textured.along_z;
      if (!found[i].pairs.empty() && all.pairs.size() < tried / 2) sampler.try_next_to(batch[i]);
    }
    fit = fit_pitch(all.pairs, all.textured, capture.frame);
  }
  return {fit, all};
}

}  // namespace

Calibration measure_pitch(const Capture& capture, bool is_for_relief, const Run& run) {
  const auto [fit, all] = survey(capture, run);
  if (!fit.doubt.empty() && !(is_for_relief && fit.is_scattered)) {
    throw Error(
        capture.files.folder, "the pitch cannot be measured: " + fit.doubt,
        fmt::format("Check that the capture has land and one camera setting, or give --pitch PX, the pixels "
                    "that the ground moves from one screenshot to the next{}",
                    fit.is_scattered ? ". Cameras at one fixed height need --relief" : ""));
  }
  if (fit.is_thin && !is_for_relief) {
    run.reporter.warn(
        fmt::format("only {} agree, and if those are over trees the pitch is up to 1% high. A capture with "
                    "more open ground settles it",
                    counted(static_cast<std::size_t>(fit.pairs), "pair")));
  }
  return {rounded(fit.pitch), capture.grid.step, capture.grid.phase, capture.frame, measurement_of(fit, all)};
}

}  // namespace tilewright

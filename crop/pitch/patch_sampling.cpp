#include "crop/pitch/patch_sampling.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "crop/grid/block_sampler.hpp"

namespace tilewright {
namespace {

/// Sampling stops at either of these bounds, even if the fit has not settled.
constexpr std::size_t max_blocks = 240;
constexpr std::size_t max_pairs = 120;

/// The frame's size if its pixels were scaled to make the northward pitch equal the eastward one.
PixelSize in_eastward_pixels(PixelSize frame, double aspect) {
  return {frame.width, static_cast<int>(std::min(frame.height / aspect, 1e9))};
}

/// The middle of a screenshot. It holds the tile of a dense capture, whose pitch is well under half its
/// height.
PixelRect likely_tile_in(PixelSize shot) {
  const int side = (std::min(shot.width, shot.height) + 1) / 2;
  return {(shot.width - side) / 2, (shot.height - side) / 2, side, side};
}

/// Measures the four pairs of one block, and decodes each screenshot once.
class PitchSampler {
 public:
  PitchSampler(const Capture& capture, Block block, double aspect, KeptPart kept)
      : capture_(capture), aspect_(aspect), kept_(kept) {
    for (const auto& [first, second] : pairs_in(block)) measure(first, second);
    // A pair that failed before the capture was known to be sparse gets another try.
    if (!sparse_pitch_) return;
    for (const auto& [first, second] : std::exchange(unmatched_, {})) match(first, second);
  }

  PatchSamples findings;

 private:
  struct Picture {
    CentreBands bands;
    Digest content;
  };

  /// A screenshot's bands, or null if it is missing, damaged or blank.
  const Picture* picture(TileIndex tile) {
    const auto [entry, is_new] = pictures_.try_emplace(tile);
    const Screenshot* shot = capture_.picture_of(tile);
    if (is_new && shot != nullptr) {
      try {
        InputPicture input = capture_.open(tile);
        const PictureFile& file = input.file();
        static_cast<void>(capture_.place_in_frame(*shot, file));
        const Image whole = file.read_all();
        const PixelRect all = PixelRect::covering(whole.size());
        capture_.kept().keep(input, whole, all,
                             kept_ == KeptPart::whole ? all : likely_tile_in(whole.size()));
        CentreBands bands(whole);
        if (is_worth_matching(bands)) entry->second = {std::move(bands), input.digest()};
      } catch (const InputError&) {
        return nullptr;  // The damage is reported when the picture's tile is made.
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
    const bool was_known = sparse_pitch_.has_value();
    if (!match(west_or_north, east_or_south) && !was_known)
      unmatched_.emplace_back(west_or_north, east_or_south);
  }

  bool match(TileIndex west_or_north, TileIndex east_or_south) {
    const Picture* first = picture(west_or_north);
    const Picture* second = picture(east_or_south);
    const bool along_z = west_or_north.x == east_or_south.x;
    const auto band = along_z ? &CentreBands::north_to_south : &CentreBands::west_to_east;
    std::optional<PairPitch> pair =
        pitch_between(first->bands.*band, second->bands.*band, along_z ? aspect_ : 1);
    if (!pair) return false;
    pair->along_z = along_z;
    findings.pairs.push_back(*pair);
    for (const SeamSample& seam : sample_seam(first->bands.*band, second->bands.*band, pair->pitch))
      findings.seams.emplace_back(pair->pitch, seam);
    findings.sampled_shots = {{capture_.lattice().camera_of(west_or_north), first->content}};
    return true;
  }

  /// `scale` is the pitch along these bands over the eastward one.
  std::optional<PairPitch> pitch_between(const cv::Mat1b& first, const cv::Mat1b& second, double scale) {
    if (sparse_pitch_) {
      const std::optional<PairPitch> pair = measure_sparse_pair(first, second, *sparse_pitch_ * scale);
      return pair ? pair : measure_pair(first, second);
    }
    const std::optional<PairPitch> rough = measure_pair(first, second);
    if (!rough || !is_sparse(rough->pitch / scale, in_eastward_pixels(capture_.frame, aspect_))) return rough;
    sparse_pitch_ = rough->pitch / scale;
    return measure_sparse_pair(first, second, rough->pitch).value_or(*rough);
  }

  const Capture& capture_;
  double aspect_;
  KeptPart kept_;
  std::optional<Pixels>
      sparse_pitch_;  ///< The eastward pitch, once a pair has shown the capture to be sparse.
  std::vector<std::pair<TileIndex, TileIndex>> unmatched_;
  std::map<TileIndex, std::optional<Picture>> pictures_;
};

/// Rounds to a thousandth of a pixel, which is below the noise.
Pixels rounded(Pixels length) { return {rounded_to(length.value, 3)}; }

}  // namespace

PitchFit PatchSamples::fit(double aspect, PixelSize frame) const {
  std::vector<PairPitch> scaled = pairs;
  for (PairPitch& pair : scaled) {
    if (pair.along_z) pair = {pair.pitch / aspect, pair.place, pair.max_measurable / aspect, true};
  }
  PitchFit found = fit_pitch(scaled, textured, in_eastward_pixels(frame, aspect));
  found.pitch = rounded(found.pitch);
  return found;
}

PitchFit PatchSamples::fit_along(bool along_z, PixelSize frame) const {
  PatchSamples one{pairs, along_z ? TexturedPairs{0, textured.along_z} : TexturedPairs{textured.along_x, 0}};
  std::erase_if(one.pairs, [&](const PairPitch& pair) { return pair.along_z != along_z; });
  return one.fit(1, frame);
}

std::size_t PatchSamples::pairs_along(bool along_z) const {
  return static_cast<std::size_t>(std::ranges::count(pairs, along_z, &PairPitch::along_z));
}

Measurement PatchSamples::measurement(const PitchFit& fit) const {
  std::vector<double> jumps;
  std::vector<double> differences;
  for (const auto& [pitch, seam] : seams) {
    // Beside a repeated frame the ground seems to move twice as far.
    if (pitch > fit.pitch * 1.5) continue;
    jumps.push_back((seam.disparity - fit.pitch).value);
    differences.push_back(std::abs(seam.log_ratio));
  }
  std::vector<SampledShot> few = sampled_shots;
  few.resize(std::min(few.size(), Measurement::max_sampled_shots));
  return {fit.pairs,
          static_cast<int>(pairs.size()),
          rounded(fit.spread),
          few,
          rounded({root_mean_square(jumps)}),
          differences.empty() ? 0 : rounded_to(quantile(differences, 0.6), 4)};
}

PatchSamples sample_patches(const Capture& capture, double aspect, KeptPart kept, const Run& run) {
  BlockSampler sampler(capture);
  PatchSamples all;
  for (std::size_t tried = 0;
       !all.fit(aspect, capture.frame).settled && tried < max_blocks && all.pairs.size() < max_pairs;) {
    const std::vector<Block> batch = sampler.next_batch();
    if (batch.empty()) break;
    std::vector<PatchSamples> found(batch.size());
    parallel_for(batch.size(), run.jobs,
                 [&](std::size_t i) { found[i] = PitchSampler(capture, batch[i], aspect, kept).findings; });
    tried += batch.size();

    for (std::size_t i = 0; i < batch.size(); ++i) {
      all.pairs.insert(all.pairs.end(), found[i].pairs.begin(), found[i].pairs.end());
      all.sampled_shots.insert(all.sampled_shots.end(), found[i].sampled_shots.begin(),
                               found[i].sampled_shots.end());
      all.seams.insert(all.seams.end(), found[i].seams.begin(), found[i].seams.end());
      all.textured.along_x += found[i].textured.along_x;
      all.textured.along_z += found[i].textured.along_z;
      if (!found[i].pairs.empty() && all.pairs.size() < tried / 2) sampler.try_next_to(batch[i]);
    }
  }
  return all;
}

}  // namespace tilewright

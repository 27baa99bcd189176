#include "crop/pitch/pair_pitch.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "crop/geometry.hpp"
#include "crop/pitch/bare_ground.hpp"
#include "crop/pitch/patch_match.hpp"

// Each camera is the same height above the ground under it. If one is higher than its neighbour, the ground
// at its centre seems to move too far, and the ground at the neighbour's centre too little; in the harmonic
// mean of the two, the difference cancels. So ground at the centre is what to match, and all else is a
// fallback.
namespace tilewright {
namespace {

using Place = PairPitch::Place;

constexpr int rings = 6;  ///< How many rings of patches are tried around the centre.
/// A ring within this share of the pitch is near the centre. Over a wider one, hills curve too much for
/// opposite slopes to cancel.
constexpr double near_share_of_pitch = 0.25;
constexpr int thinnest_strip = 4;  ///< The narrowest overlap that is matched, in pixels.
/// Columns skipped at a picture's edge, where the blur has no neighbours and would bias a match.
constexpr int edge_margin = 1;
/// The greatest ratio between a pair's two directions, which differ by twice the slope times step / altitude.
constexpr double max_disagreement = 1.3;

int patch_side(PixelSize picture) {
  return std::clamp(std::min(picture.width, picture.height) / 72 * 2, 16, 32);
}

/// A band is as high as the outermost ring of patches needs, so the patch's side can be read back from it.
int band_height(PixelSize picture) { return (2 * rings + 2) * patch_side(picture); }
int patch_side(const cv::Mat1b& band) { return std::max(16, band.rows / (2 * rings + 2)); }

Pixels longest_pitch(const cv::Mat1b& band) { return {band.cols - 2.0 * edge_margin - thinnest_strip}; }

cv::Mat1b grey_band(const cv::Mat& picture, const cv::Rect& band) {
  cv::Mat1b grey;
  cv::cvtColor(picture(band & cv::Rect({}, picture.size())), grey, cv::COLOR_RGB2GRAY);
  return grey;
}

cv::Rect patch_at(const cv::Mat1b& band, cv::Point from_centre, cv::Size size) {
  return {from_centre + cv::Point((band.cols - size.width) / 2, (band.rows - size.height) / 2), size};
}

cv::Mat1b mirrored(const cv::Mat1b& band) {
  cv::Mat1b mirror;
  cv::flip(band, mirror, 1);
  return mirror;
}

/// One screenshot seen from its neighbour.
struct Direction {
  cv::Mat1b from;
  cv::Mat1b to;

  [[nodiscard]] std::optional<Pixels> disparity_at(cv::Point from_centre, cv::Size size) const {
    return match_patch(from, patch_at(from, from_centre, size), to);
  }

  [[nodiscard]] cv::Size square() const { return {patch_side(from), patch_side(from)}; }

  /// The mean disparity of two patches on opposite sides of the centre, whose slopes cancel. It is for a
  /// centre that is blank or covered. The patches lie on the diagonals, clear of a crosshair's lines.
  [[nodiscard]] std::optional<Pixels> disparity_around_centre(int& furthest_reach) const {
    const cv::Size size = square();
    for (int reach = size.width; reach <= rings * size.width; reach += size.width) {
      for (const cv::Point corner : {cv::Point(reach, reach), cv::Point(reach, -reach)}) {
        const auto behind = disparity_at(-corner, size);
        const auto ahead = behind ? disparity_at(corner, size) : std::nullopt;
        if (!behind || !ahead || !agree(*behind, *ahead)) continue;
        furthest_reach = std::max(furthest_reach, reach);
        return (*behind + *ahead) / 2.0;
      }
    }
    return std::nullopt;
  }

  static bool agree(Pixels a, Pixels b) { return std::max(a / b, b / a) < max_disagreement; }
};

std::optional<Pixels> harmonic_mean(std::optional<Pixels> a, std::optional<Pixels> b) {
  if (!a || !b || !Direction::agree(*a, *b)) return std::nullopt;
  return Pixels{2 / (1 / a->value + 1 / b->value)};
}

/// The patches to try for neighbours that do not see each other's centres. They lie ever nearer the edge, and
/// end with thin strips for pictures that overlap by a few pixels.
std::vector<std::pair<int, cv::Size>> places_toward_edge(const cv::Mat1b& band) {
  const int side = patch_side(band);
  std::vector<std::pair<int, cv::Size>> places;
  for (int quarters = 1; quarters <= 4; ++quarters) {
    places.emplace_back(((band.cols - side) / 2 - edge_margin) * quarters / 4, cv::Size(side, side));
  }
  for (const int width : {10, thinnest_strip}) {
    places.emplace_back((band.cols - width) / 2 - edge_margin, cv::Size(width, band.rows / 3));
  }
  return places;
}

/// The pitch from the bare ground under both cameras, or else under one of them.
std::optional<PairPitch> pitch_under_cameras(const cv::Mat1b& first, const cv::Mat1b& second,
                                             const GroundSpot& centre) {
  if (centre.expected.value >= first.cols / 2.0) return std::nullopt;
  const std::optional<BareGround> there = find_bare_ground(first, second, centre);
  const std::optional<BareGround> back = find_bare_ground(mirrored(second), mirrored(first), centre);
  if (there && back) {
    const std::optional<Pixels> pitch = harmonic_mean(there->disparity, back->disparity);
    if (!pitch) return std::nullopt;
    return PairPitch{*pitch, there->is_seen && back->is_seen ? Place::centre : Place::around_centre};
  }
  // A neighbour that stands lower sees the ground larger, and moving further by the same factor.
  const std::optional<BareGround>& one = there ? there : back;
  if (!one || !one->magnification) return std::nullopt;
  return PairPitch{one->disparity / *one->magnification, Place::around_centre};
}

}  // namespace

CentreBands::CentreBands(const Image& screenshot) {
  const cv::Mat picture = as_matrix(screenshot);
  const int height = band_height(screenshot.size());
  west_to_east = grey_band(picture, {0, (picture.rows - height) / 2, picture.cols, height});
  cv::transpose(grey_band(picture, {(picture.cols - height) / 2, 0, height, picture.rows}), north_to_south);
}

cv::Mat1b read_north_to_south_band(const PictureFile& file) {
  const int width = std::min(band_height(file.size()), file.size().width);
  const Image band = file.read({(file.size().width - width) / 2, 0, width, file.size().height});
  cv::Mat1b turned;
  cv::transpose(grey_band(as_matrix(band), {0, 0, width, band.height()}), turned);
  return turned;
}

bool is_worth_matching(const CentreBands& bands) {
  const cv::Mat1b& band = bands.west_to_east;
  const int side = std::min({patch_side(band), band.rows, band.cols});
  for (int reach = -rings * side; reach <= rings * side; reach += side) {
    const cv::Rect patch = patch_at(band, {reach, reach}, {side, side}) & cv::Rect({}, band.size());
    if (!patch.empty() && has_texture(band(patch))) return true;
  }
  return false;
}

std::vector<SeamSample> sample_seam(const cv::Mat1b& first, const cv::Mat1b& second, Pixels pitch) {
  const int side = patch_side(first);
  const int aside = std::min(rings * side, static_cast<int>(0.4 * pitch.value));
  const int reach = side + static_cast<int>(0.1 * pitch.value);
  std::vector<SeamSample> samples;
  for (const auto& [along, across] : {std::pair(0.5, aside), std::pair(0.2, -aside)}) {
    const cv::Rect patch = patch_at(first, {static_cast<int>(along * pitch.value), across}, {side, side});
    const std::optional<PatchMove> moved = match_patch_near(first, patch, second, pitch, reach);
    if (!moved) continue;
    const Pixels disparity = moved->disparity;
    // The compared area is wider than the patch, so that misalignment on a slope hardly changes the means.
    const cv::Point back(cvRound(disparity.value), 0);
    const cv::Rect around = grown_within(patch, 2 * side, first.size()) & cv::Rect(back, first.size());
    samples.push_back(
        {disparity, std::log((cv::mean(first(around))[0] + 1) / (cv::mean(second(around - back))[0] + 1))});
  }
  return samples;
}

std::optional<PairPitch> measure_sparse_pair(const cv::Mat1b& first, const cv::Mat1b& second,
                                             Pixels expected) {
  if (first.size() != second.size()) return std::nullopt;
  const int side = patch_side(first);
  if (std::optional<PairPitch> pair = pitch_under_cameras(first, second, {0, side, expected})) return pair;
  // Halfway between the cameras, a difference in their heights cancels within one direction.
  const auto halfway =
      find_bare_ground(first, second, {static_cast<int>(expected.value / 2), side, expected});
  if (!halfway) return std::nullopt;
  return PairPitch{halfway->disparity, Place::far_from_centre, longest_pitch(first)};
}

std::optional<PairPitch> measure_pair(const cv::Mat1b& first, const cv::Mat1b& second) {
  if (first.size() != second.size()) return std::nullopt;
  const Direction forward{first, second};
  const Direction backward{mirrored(second), mirrored(first)};

  auto there = forward.disparity_at({0, 0}, forward.square());
  auto back = backward.disparity_at({0, 0}, backward.square());
  if (const auto pitch = harmonic_mean(there, back)) return PairPitch{*pitch, Place::centre};

  const Pixels max_measurable = longest_pitch(first);
  int ring = 0;
  if (!there) there = forward.disparity_around_centre(ring);
  if (there && !back) back = backward.disparity_around_centre(ring);
  if (const auto pitch = harmonic_mean(there, back)) {
    const bool is_near = ring < near_share_of_pitch * pitch->value;
    return PairPitch{*pitch, is_near ? Place::around_centre : Place::far_from_centre, max_measurable};
  }

  for (const auto& [reach, size] : places_toward_edge(first)) {
    there = forward.disparity_at({reach, 0}, size);
    if (const auto pitch =
            there ? harmonic_mean(there, backward.disparity_at({reach, 0}, size)) : std::nullopt) {
      return PairPitch{*pitch, Place::far_from_centre, max_measurable};
    }
  }
  return std::nullopt;
}

}  // namespace tilewright

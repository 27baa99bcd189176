#include "crop/relief/matched_relief.hpp"

#include <opencv2/imgproc.hpp>

#include "core/error.hpp"
#include "crop/relief/fields.hpp"
#include "crop/relief/pair_match.hpp"
#include "crop/relief/rigid_buildings.hpp"

namespace tilewright {
namespace {

using Part = ShotLibrary::Part;

/// The thresholds for turning the matches of several pairs into one surface.
struct FusionSettings {
  double min_expected_inverse_depth =
      0.85;  ///< With the next, it bounds where a tile lies in its screenshot.
  double max_expected_inverse_depth = 1.17;
  double max_disagreement_cells = 0.3;  ///< Two partners whose disparities are closer are averaged.
  double bridged_tiles = 0.15;          ///< Gaps are interpolated up to this far from a match.
  double easing_tiles = 0.3;            ///< Over this further distance they ease back to level ground.
  float min_measured_weight = 16;       ///< Less will do for a tile, but its heights are metres out.
  /// The pitches that a screenshot must reach east and west for one partner in its row, or two, to see all of
  /// its tile.
  double reach_for_one_partner = 1.6;
  double reach_for_two_partners = 1.05;
};
constexpr FusionSettings fusion;

/// Where a tile can lie in a screenshot, on all but the wildest ground.
cv::Rect2d area_of(CameraView view, Pixels pitch) {
  const cv::Rect2d tile(view.offset() - cv::Point2d(0.55, 0.55), cv::Size2d(1.1, 1.1));
  const auto at_inverse_depth = [&](double inverse_depth) {
    return cv::Rect2d(tile.tl() * inverse_depth * pitch.value, tile.br() * inverse_depth * pitch.value);
  };
  return at_inverse_depth(fusion.min_expected_inverse_depth) |
         at_inverse_depth(fusion.max_expected_inverse_depth);
}

/// Fuses another partner's matches: the weighted mean where the two agree, and elsewhere the more confident
/// one.
void merge(InverseDepthMap& into, const InverseDepthMap& more, Pixels pitch) {
  const double agreement = fusion.max_disagreement_cells * into.spacing / pitch.value;
  for (int i = 0; i < static_cast<int>(into.inverse_depths.total()); ++i) {
    float& inverse_depth = into.inverse_depths(i);
    float& weight = into.weights(i);
    if (more.weights(i) > 0 && std::abs(inverse_depth - more.inverse_depths(i)) < agreement) {
      weight += more.weights(i);
      inverse_depth += (more.inverse_depths(i) - inverse_depth) * more.weights(i) / weight;
    } else if (more.weights(i) > weight) {
      inverse_depth = more.inverse_depths(i);
      weight = more.weights(i);
    }
  }
  into.is_seen |= more.is_seen;
  into.is_occluded |= more.is_occluded;
  into.samplers.insert(into.samplers.end(), more.samplers.begin(), more.samplers.end());
}

/// The tilt of the plane that fits the matched cells best.
cv::Mat1f general_slope(const cv::Mat1f& inverse_depths, const cv::Mat1b& matched) {
  cv::Matx33d normal = cv::Matx33d::diag({1e3, 1e3, 0});  // A few cells do not make a slope.
  cv::Vec3d right_side;
  for (int i = 0; i < static_cast<int>(inverse_depths.total()); ++i) {
    if (matched(i) == 0) continue;
    const cv::Vec3d place = cv::Vec3i(i % inverse_depths.cols, i / inverse_depths.cols, 1);
    normal += place * place.t();
    right_side += place * inverse_depths(i);
  }
  const cv::Vec3d plane = normal.solve(right_side, cv::DECOMP_CHOLESKY);
  cv::Mat1f slope(inverse_depths.size());
  slope.forEach([&](float& value, const int* place) {
    value = static_cast<float>(plane[0] * place[1] + plane[1] * place[0]);
  });
  return slope;
}

/// Fills the gaps between matches. Small ones are bridged, and wide ones, such as water, ease back to level
/// ground.
cv::Mat1f completed(const InverseDepthMap& found, Pixels pitch) {
  const cv::Mat1b matched(found.weights > 0);
  cv::Mat1f distance;
  cv::distanceTransform(~matched, distance, cv::DIST_L2, cv::DIST_MASK_5);
  cv::Mat1f plain(cv::min(
      cv::max((distance * (found.spacing / pitch.value) - fusion.bridged_tiles) / fusion.easing_tiles, 0),
      1));
  // Ground that no partner sees may well have relief, so it is eased only as much as its surroundings.
  plain = filled_in(cv::Mat(plain.mul(plain).mul(3 - 2 * plain)), cv::Mat(found.is_seen | matched));
  cv::Mat1f inverse_depths = filled_in(found.inverse_depths, matched);
  // At the rim of a capture with little overlap, the best guess for unseen ground is that the slope
  // continues.
  if (const cv::Mat1b unseen(~(found.is_seen | matched)); cv::countNonZero(unseen) > 0) {
    const cv::Mat1f slope = general_slope(found.inverse_depths, matched);
    cv::Mat1f share;
    unseen.convertTo(share, CV_32F, 1.0 / 255);
    cv::blur(share, share, {5, 5});
    inverse_depths += (slope - filled_in(slope, matched)).mul(share);
  }
  return cv::Mat(inverse_depths.mul(1 - plain) + plain);
}

/// Moves inverse depths from the screenshot's cells to the tile's nodes. It iterates, since where a node lies
/// in the screenshot depends on its own inverse depth.
InverseDepths on_the_ground(const InverseDepthMap& found, CameraView view, Pixels pitch) {
  constexpr int rounds = 10;

  const cv::Mat1f inverse_depths = completed(found, pitch);
  const cv::Point2d first = found.first / found.spacing;
  InverseDepths ground;
  for (int row = 0; row < InverseDepths::nodes; ++row) {
    for (int column = 0; column < InverseDepths::nodes; ++column) {
      const cv::Point2d ray =
          (view.offset() + InverseDepths::place_of(row, column)) * (pitch.value / found.spacing);
      const auto look_up = [&](const cv::Mat1f& field, float inverse_depth) {
        return value_at(field, ray.x * inverse_depth - first.x, ray.y * inverse_depth - first.y);
      };
      float inverse_depth = look_up(inverse_depths, 1);
      // The steps are halved, since whole ones would oscillate at a roof's edge.
      for (int round = 0; round < rounds; ++round)
        inverse_depth = (inverse_depth + look_up(inverse_depths, inverse_depth)) / 2;
      ground.inverse_depths(row, column) = inverse_depth;
      ground.is_measured(row, column) =
          look_up(found.weights, inverse_depth) > fusion.min_measured_weight ? 255 : 0;
    }
  }
  return ground;
}

std::optional<InverseDepthMap> match(const DecodedShot& own, const DecodedShot& partner, CameraView view,
                                     TileIndex other, Pixels pitch) {
  const cv::Rect2d area = area_of(view, pitch);
  if (other.z == view.camera.z)
    return match_pair(own.detail, area, partner.detail, pitch, other.x - view.camera.x);
  const std::optional<InverseDepthMap> turned =
      match_pair(transposed(own.detail), {area.y, area.x, area.height, area.width},
                 transposed(partner.detail), pitch, view.camera.z - other.z);
  return turned ? std::optional(turned->transposed()) : std::nullopt;
}

}  // namespace

std::vector<TileIndex> MatchedRelief::partners(CameraView view) const {
  std::vector<TileIndex> found;
  const auto take = [&](TileIndex camera) {
    if (shots_.has(camera)) found.push_back(camera);
  };
  const TileIndex camera = view.camera;
  if (camera != view.tile) {
    const int east = view.tile.x - camera.x;
    const int north = view.tile.z - camera.z;
    for (const TileIndex other :
         {view.tile.moved(east, north), camera.moved(north, east), camera.moved(-north, -east)})
      take(other);
    return found;
  }

  // East comes first: the next tile's worker has not decoded that one yet, and should not be waited for.
  take(camera.moved(1, 0));
  take(camera.moved(-1, 0));
  const double reach = Pixels{shots_.capture().frame.width / 2.0} / shots_.pitch();
  const bool row_is_enough = (found.size() == 1 && reach > fusion.reach_for_one_partner) ||
                             (found.size() == 2 && reach > fusion.reach_for_two_partners);
  if (!row_is_enough) {
    take(camera.moved(0, 1));
    take(camera.moved(0, -1));
  }
  return found;
}

Part MatchedRelief::part_for(CameraView view) const {
  const auto is_in_row = [&](TileIndex partner) { return partner.z == view.camera.z; };
  return view.camera == view.tile && std::ranges::all_of(partners(view), is_in_row) ? Part::row
                                                                                    : Part::whole_with_detail;
}

InverseDepths MatchedRelief::find(CameraView view) const {
  const Pixels pitch = shots_.pitch();
  const Part part = part_for(view);
  std::vector<std::pair<TileIndex, std::shared_ptr<const DecodedShot>>> others;
  bool has_lost_partner = false;
  for (const TileIndex camera : partners(view)) {
    has_lost_partner |= !shots_.is_on_disk(camera);
    try {
      if (shots_.is_on_disk(camera)) others.emplace_back(camera, shots_.load(camera, part));
    } catch (const InputError&) {
      continue;  // The damage is reported when that screenshot's tile is made.
    }
  }
  if (others.empty() && has_lost_partner && view.camera == view.tile) {
    // The ground has not moved since the screenshot that this one replaces.
    const std::optional<TilePixels> earlier = shots_.masters().pixels(view.tile);
    if (earlier && !earlier->surface.empty()) return InverseDepths(earlier->surface);
  }

  const std::shared_ptr<const DecodedShot> own = shots_.load(view.camera, part);
  std::optional<InverseDepthMap> all;
  for (const auto& [camera, shot] : others) {
    const std::optional<InverseDepthMap> found = match(*own, *shot, view, camera, pitch);
    if (found && all) merge(*all, *found, pitch);
    if (found && !all) all = found;
  }
  if (!all) return {};
  keep_buildings_rigid(*all, pitch);
  return on_the_ground(*all, view, pitch);
}

}  // namespace tilewright

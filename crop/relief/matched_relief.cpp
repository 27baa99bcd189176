#include "crop/relief/matched_relief.hpp"

#include <opencv2/imgproc.hpp>

#include "core/error.hpp"
#include "crop/relief/fields.hpp"
#include "crop/relief/pair_match.hpp"
#include "crop/relief/rigid_buildings.hpp"

namespace tilewright {
namespace {

using Part = ShotLibrary::Part;

/// Where a tile can lie in a screenshot, on all but the wildest ground.
cv::Rect2d area_of(CameraView sight, Pixels pitch) {
  const cv::Rect2d tile(sight.offset() - cv::Point2d(0.55, 0.55), cv::Size2d(1.1, 1.1));
  const auto at_scale = [&](double scale) {
    return cv::Rect2d(tile.tl() * scale * pitch.value, tile.br() * scale * pitch.value);
  };
  return at_scale(0.85) | at_scale(1.17);
}

/// Where two partners agree, their weighted mean. Elsewhere the surer one.
void merge(InverseDepthMap& into, const InverseDepthMap& more, Pixels pitch) {
  const double agreement = 0.3 * into.spacing / pitch.value;
  for (int i = 0; i < static_cast<int>(into.scales.total()); ++i) {
    float& scale = into.scales(i);
    float& weight = into.weights(i);
    if (more.weights(i) > 0 && std::abs(scale - more.scales(i)) < agreement) {
      weight += more.weights(i);
      scale += (more.scales(i) - scale) * more.weights(i) / weight;
    } else if (more.weights(i) > weight) {
      scale = more.scales(i);
      weight = more.weights(i);
    }
  }
  into.is_seen |= more.is_seen;
  into.is_occluded |= more.is_occluded;
  into.probes.insert(into.probes.end(), more.probes.begin(), more.probes.end());
}

/// The tilt of the plane that fits the matched cells best.
cv::Mat1f general_slope(const cv::Mat1f& scales, const cv::Mat1b& matched) {
  cv::Matx33d normal = cv::Matx33d::diag({1e3, 1e3, 0});  // A few cells do not make a slope.
  cv::Vec3d pull;
  for (int i = 0; i < static_cast<int>(scales.total()); ++i) {
    if (matched(i) == 0) continue;
    const cv::Vec3d place = cv::Vec3i(i % scales.cols, i / scales.cols, 1);
    normal += place * place.t();
    pull += place * scales(i);
  }
  const cv::Vec3d plane = normal.solve(pull, cv::DECOMP_CHOLESKY);
  cv::Mat1f slope(scales.size());
  slope.forEach([&](float& value, const int* place) {
    value = static_cast<float>(plane[0] * place[1] + plane[1] * place[0]);
  });
  return slope;
}

/// Small gaps are bridged. Wide ones, such as water, ease back to the plain crop.
cv::Mat1f completed(const InverseDepthMap& found, Pixels pitch) {
  constexpr double bridged_tiles = 0.15;
  constexpr double easing_tiles = 0.3;
  const cv::Mat1b matched(found.weights > 0);
  cv::Mat1f distance;
  cv::distanceTransform(~matched, distance, cv::DIST_L2, cv::DIST_MASK_5);
  cv::Mat1f plain(
      cv::min(cv::max((distance * (found.spacing / pitch.value) - bridged_tiles) / easing_tiles, 0), 1));
  // Ground that no partner sees is not thereby blank.
  plain = filled_in(cv::Mat(plain.mul(plain).mul(3 - 2 * plain)), cv::Mat(found.is_seen | matched));
  cv::Mat1f scales = filled_in(found.scales, matched);
  // There, at the rim of a capture with little overlap, the best guess is that the slope goes on.
  if (const cv::Mat1b unseen(~(found.is_seen | matched)); cv::countNonZero(unseen) > 0) {
    const cv::Mat1f slope = general_slope(found.scales, matched);
    cv::Mat1f share;
    unseen.convertTo(share, CV_32F, 1.0 / 255);
    cv::blur(share, share, {5, 5});
    scales += (slope - filled_in(slope, matched)).mul(share);
  }
  return cv::Mat(scales.mul(1 - plain) + plain);
}

/// Where the ground lies in the picture depends on its scale, and its scale on where it lies.
InverseDepths on_the_ground(const InverseDepthMap& found, CameraView sight, Pixels pitch) {
  constexpr int rounds = 10;
  constexpr float least_weight = 16;  // Less will do for a tile, but its heights are metres out.
  const cv::Mat1f scales = completed(found, pitch);
  const cv::Point2d first = found.first / found.spacing;
  InverseDepths ground;
  for (int row = 0; row < InverseDepths::nodes; ++row) {
    for (int column = 0; column < InverseDepths::nodes; ++column) {
      const cv::Point2d ray =
          (sight.offset() + InverseDepths::place_of(row, column)) * (pitch.value / found.spacing);
      const auto look_up = [&](const cv::Mat1f& field, float scale) {
        return value_at(field, ray.x * scale - first.x, ray.y * scale - first.y);
      };
      float scale = look_up(scales, 1);
      // Half steps, since whole ones would swing for ever at a roof's edge.
      for (int round = 0; round < rounds; ++round) scale = (scale + look_up(scales, scale)) / 2;
      ground.scales(row, column) = scale;
      ground.is_measured(row, column) = look_up(found.weights, scale) > least_weight ? 255 : 0;
    }
  }
  return ground;
}

std::optional<InverseDepthMap> match(const ShotView& own, const ShotView& partner, CameraView sight,
                                     TileIndex other, Pixels pitch) {
  const cv::Rect2d area = area_of(sight, pitch);
  if (other.z == sight.camera.z)
    return match_pair(own.detail, area, partner.detail, pitch, other.x - sight.camera.x);
  const std::optional<InverseDepthMap> turned =
      match_pair(transposed(own.detail), {area.y, area.x, area.height, area.width},
                 transposed(partner.detail), pitch, sight.camera.z - other.z);
  return turned ? std::optional(turned->transposed()) : std::nullopt;
}

}  // namespace

std::vector<TileIndex> MatchedRelief::partners(CameraView sight) const {
  std::vector<TileIndex> found;
  const auto take = [&](TileIndex camera) {
    if (shots_.has(camera)) found.push_back(camera);
  };
  const TileIndex camera = sight.camera;
  if (camera != sight.tile) {
    const int east = sight.tile.x - camera.x;
    const int north = sight.tile.z - camera.z;
    for (const TileIndex other :
         {sight.tile.moved(east, north), camera.moved(north, east), camera.moved(-north, -east)})
      take(other);
    return found;
  }

  // East comes first: the next tile's worker has not decoded that one yet, and should not be waited for.
  take(camera.moved(1, 0));
  take(camera.moved(-1, 0));
  const double reach = Pixels{shots_.capture().frame.width / 2.0} / shots_.pitch();
  const bool row_is_enough = (found.size() == 1 && reach > 1.6) || (found.size() == 2 && reach > 1.05);
  if (!row_is_enough) {
    take(camera.moved(0, 1));
    take(camera.moved(0, -1));
  }
  return found;
}

Part MatchedRelief::part_for(CameraView sight) const {
  const auto is_in_row = [&](TileIndex partner) { return partner.z == sight.camera.z; };
  return sight.camera == sight.tile && std::ranges::all_of(partners(sight), is_in_row)
             ? Part::row
             : Part::whole_with_detail;
}

InverseDepths MatchedRelief::find(CameraView sight) const {
  const Pixels pitch = shots_.pitch();
  const Part part = part_for(sight);
  std::vector<std::pair<TileIndex, std::shared_ptr<const ShotView>>> others;
  bool has_lost_partner = false;
  for (const TileIndex camera : partners(sight)) {
    has_lost_partner |= !shots_.is_on_disk(camera);
    try {
      if (shots_.is_on_disk(camera)) others.emplace_back(camera, shots_.view(camera, part));
    } catch (const InputError&) {
      continue;  // Its own tile reports it.
    }
  }
  if (others.empty() && has_lost_partner && sight.camera == sight.tile) {
    // The ground has not moved since the screenshot that this one replaces.
    const std::optional<TilePixels> earlier = shots_.masters().pixels(sight.tile);
    if (earlier && !earlier->surface.empty()) return InverseDepths(earlier->surface);
  }

  const std::shared_ptr<const ShotView> own = shots_.view(sight.camera, part);
  std::optional<InverseDepthMap> all;
  for (const auto& [camera, view] : others) {
    const std::optional<InverseDepthMap> found = match(*own, *view, sight, camera, pitch);
    if (found && all) merge(*all, *found, pitch);
    if (found && !all) all = found;
  }
  if (!all) return {};
  keep_buildings_rigid(*all, pitch);
  return on_the_ground(*all, sight, pitch);
}

}  // namespace tilewright

#include "crop/pitch/bare_ground.hpp"

#include <opencv2/core.hpp>
#include <vector>

#include "crop/pitch/patch_match.hpp"

namespace tilewright {
namespace {

/// The thresholds for finding bare ground. Shares are of the disparity, so 0.001 is about a metre of height.
struct BareGroundSettings {
  int rings = 2;             ///< Of patches around the spot.
  double patch_share = 0.6;  ///< A patch's side, as a share of their spacing. A small one fits between trees.
  int least_patch = 14;      ///< In pixels.
  double search_share = 0.12;       ///< On a mountain, a disparity differs from the pitch by up to this.
  double plane_tolerance = 0.0006;  ///< A patch this near a plane lies on it.
  double under_tolerance = 0.0015;  ///< A patch this far below a plane speaks against it.
  int under_penalty = 3;            ///< It outweighs this many that lie on the plane.
  int least_support = 5;
  /// The most that the plane's variance at the spot may be, relative to one patch's. It is larger when all
  /// the bare ground lies to one side.
  double max_leverage = 1.5;
  double least_row_scatter = 8;  ///< The least sum of squares of the rows that gives a magnification.
};
constexpr BareGroundSettings bare_ground;

struct GroundPatch {
  cv::Vec3d place;  ///< 1, and then the column and the row from the spot. A plane is the factors of these.
  double disparity = 0;
  double down = 0;

  /// The share by which the patch is nearer to the camera than a plane is.
  [[nodiscard]] double above(const cv::Vec3d& plane) const { return 1 - plane.dot(place) / disparity; }
  [[nodiscard]] bool lies_on(const cv::Vec3d& plane) const {
    return std::abs(above(plane)) <= bare_ground.plane_tolerance;
  }
};

std::vector<GroundPatch> patches_around(const cv::Mat1b& from, const cv::Mat1b& to, const GroundSpot& spot) {
  const int side =
      std::max(bare_ground.least_patch, static_cast<int>(bare_ground.patch_share * spot.spacing / 2) * 2);
  const cv::Point corner((from.cols - side) / 2 + spot.from_centre, (from.rows - side) / 2);
  std::vector<GroundPatch> patches;
  for (int row = -bare_ground.rings; row <= bare_ground.rings; ++row) {
    for (int column = -bare_ground.rings; column <= bare_ground.rings; ++column) {
      const cv::Rect patch(corner + cv::Point(column, row) * spot.spacing, cv::Size(side, side));
      const auto reach = static_cast<int>(bare_ground.search_share * spot.expected.value);
      if (const std::optional<PatchMove> moved = match_patch_near(from, patch, to, spot.expected, reach))
        patches.push_back({{1, 1.0 * column, 1.0 * row}, moved->disparity.value, moved->down.value});
    }
  }
  return patches;
}

/// A least-squares plane, and how well the patches hold it at the spot.
struct GroundPlane {
  cv::Vec3d factors;
  double leverage = 0;
};

/// Returns nullopt for patches in a line.
std::optional<GroundPlane> plane_through(const std::vector<GroundPatch>& patches) {
  cv::Matx33d normal;
  cv::Vec3d sums;
  for (const GroundPatch& patch : patches) {
    normal += patch.place * patch.place.t();
    sums += patch.place * patch.disparity;
  }
  if (cv::determinant(normal) < 0.5) return std::nullopt;  // It is a whole number.
  const cv::Matx33d inverse = normal.inv();
  return GroundPlane{inverse * sums, inverse(0, 0)};
}

int support_for(const cv::Vec3d& plane, const std::vector<GroundPatch>& patches) {
  int support = 0;
  for (const GroundPatch& patch : patches) {
    if (patch.lies_on(plane)) ++support;
    if (patch.above(plane) < -bare_ground.under_tolerance) support -= bare_ground.under_penalty;
  }
  return support;
}

/// Tries the plane through every three patches.
std::optional<cv::Vec3d> best_supported_plane(const std::vector<GroundPatch>& patches) {
  std::optional<cv::Vec3d> best;
  int most = bare_ground.least_support - 1;
  for (std::size_t a = 0; a < patches.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const std::optional<GroundPlane> plane = plane_through({patches[a], patches[b], patches[c]});
        const int support = plane ? support_for(plane->factors, patches) : 0;
        if (plane && support > most) std::tie(best, most) = std::pair(plane->factors, support);
      }
    }
  }
  return best;
}

/// The magnification is 1 plus the slope of the patches' moves against their distance from the baseline.
std::optional<double> magnification_of(const std::vector<GroundPatch>& patches, int spacing) {
  double mean_row = 0;
  for (const GroundPatch& patch : patches) mean_row += patch.place[2] / static_cast<double>(patches.size());
  double scatter = 0;
  double moves = 0;
  for (const GroundPatch& patch : patches) {
    scatter += std::pow(patch.place[2] - mean_row, 2);
    moves += (patch.place[2] - mean_row) * patch.down;
  }
  return scatter >= bare_ground.least_row_scatter ? std::optional(1 + moves / scatter / spacing)
                                                  : std::nullopt;
}

}  // namespace

std::optional<BareGround> find_bare_ground(const cv::Mat1b& from, const cv::Mat1b& to,
                                           const GroundSpot& spot) {
  std::vector<GroundPatch> patches = patches_around(from, to, spot);
  const std::optional<cv::Vec3d> rough = best_supported_plane(patches);
  if (!rough) return std::nullopt;
  std::erase_if(patches, [&](const GroundPatch& patch) { return !patch.lies_on(*rough); });
  const std::optional<double> magnification = magnification_of(patches, spot.spacing);
  const auto own = std::ranges::find(patches, cv::Vec3d(1, 0, 0), &GroundPatch::place);
  if (own != patches.end()) return BareGround{{own->disparity}, true, magnification};
  const std::optional<GroundPlane> plane = plane_through(patches);
  if (!plane || plane->leverage > bare_ground.max_leverage) return std::nullopt;
  return BareGround{{plane->factors[0]}, false, magnification};
}

}  // namespace tilewright

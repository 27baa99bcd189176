#pragma once

// Finds the surface under each camera, for --relief. Start with Relief, below. coarse/ finds the ground and
// how the cameras stand, dense/ finds what stands on that ground, and surface.hpp turns the result to face
// straight down. terrain.hpp supplies the ground from a file of heights instead.

#include "crop/ortho/shot_library.hpp"
#include "crop/relief/surface.hpp"
#include "crop/relief/terrain.hpp"
#include "crop/relief/view.hpp"

namespace tilewright {

/// A view's surface, with the screenshots that it was matched on.
struct MatchedView {
  struct Other {
    std::shared_ptr<const StereoPair> pair;
    std::shared_ptr<const DecodedShot> shot;
  };

  Surface surface;
  std::shared_ptr<const DecodedShot> own;
  std::vector<Other> partners;
};

/// Recovers surfaces by matching each screenshot with its neighbours. Any thread may call it.
class Relief {
 public:
  /// Unless it `matches`, the surface is the bare terrain.
  Relief(ShotLibrary& shots, std::optional<TerrainPrior> terrain, bool matches);

  [[nodiscard]] bool matches() const { return matches_; }
  [[nodiscard]] Margins margins() const { return margins_; }
  /// A digest of the data, besides screenshots, that the surface under a camera depends on.
  [[nodiscard]] Digest key(TileIndex camera) const { return terrain_ ? terrain_->key(camera) : Digest{}; }
  /// The other cameras that a view's surface depends on, whether or not their screenshots are still there.
  [[nodiscard]] std::vector<TileIndex> neighbours_of(View view) const;

  /// The surface over `ground`, which lies within the view's margins. Throws InputError if the view's own
  /// screenshot is damaged.
  [[nodiscard]] MatchedView find(View view, const cv::Rect2d& ground) const;

 private:
  /// A neighbour that the camera is matched with.
  struct Pairing {
    cv::Point steps;
    bool covers_tile = false;  ///< Otherwise only the half of the tile on its side is matched.
  };
  using PairKey = std::tuple<TileIndex, TileIndex, int, int, bool>;

  [[nodiscard]] std::vector<Pairing> pairings(View view, bool only_on_disk) const;
  [[nodiscard]] cv::Rect2d area_in_shot(View view, std::optional<cv::Point> side) const;
  [[nodiscard]] std::shared_ptr<const StereoPair> pair_for(View view, Pairing pairing) const;
  [[nodiscard]] std::optional<ScalarField> earlier_surface(View view) const;
  [[nodiscard]] MatchedView shots_of(View view) const;
  [[nodiscard]] bool has_unseen_part(View view) const;
  [[nodiscard]] std::optional<DepthMap> match(View view, cv::Rect2d ground, const MatchedView& shots,
                                              const GroundEstimate& estimate) const;
  [[nodiscard]] Surface surface_of(View view, const cv::Rect2d& ground, const MatchedView& shots) const;

  ShotLibrary& shots_;
  std::optional<TerrainPrior> terrain_;
  bool matches_;
  Margins margins_;
  mutable DecodeCache<PairKey, std::optional<StereoPair>> pairs_;
};

}  // namespace tilewright

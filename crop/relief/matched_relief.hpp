#pragma once

#include "crop/relief/relief.hpp"

namespace tilewright {

/// The relief of --relief auto, which is recovered by matching each screenshot with its neighbours.
class MatchedRelief : public Relief {
 public:
  explicit MatchedRelief(ShotLibrary& shots) : shots_(shots) {}

  [[nodiscard]] std::string_view name() const override { return "matched"; }
  [[nodiscard]] std::vector<TileIndex> partners(CameraView view) const override;
  [[nodiscard]] ShotLibrary::Part part_for(CameraView view) const override;
  [[nodiscard]] InverseDepths find(CameraView view) const override;

 private:
  ShotLibrary& shots_;
};

}  // namespace tilewright

#pragma once

#include "pipeline/folders/site_folder.hpp"

namespace tilewright {

/// The far end of a walk that ends in a SITE. Making one checks everything and changes nothing.
class CompressStage {
 public:
  CompressStage(SiteFolder& site, const CompressOptions& options, const WorkState& state,
                const std::vector<Leaf>& leaves, RebuildPolicy policy, Journal& journal, const Run& run);

  /// Walks `plan` through the layout's pyramid into the site. `calibrated_sea` spares finding the sea's
  /// colour.
  WalkResult write_tiles(WalkRequest plan, const std::optional<Sea>& calibrated_sea);

  /// Removes stale tiles, packs the rest if `archive` is given, writes the viewer if one is given, and the
  /// manifest.
  SiteReport finish(const Viewer* viewer, const std::optional<Credits>& archive);

  /// For a shard, in place of `finish`.
  [[nodiscard]] const SiteReport& tiles_so_far() const { return report_; }

 private:
  void leave_out_deep_water(const std::vector<Leaf>& leaves, const PaintedSea& sea);
  void leave_out_sea(const WalkRequest& plan, std::optional<Sea> sea);

  SiteFolder& site_;
  const CompressOptions& options_;
  const WorkState& state_;
  Journal& journal_;
  RebuildPolicy policy_;
  const Run& run_;
  SiteTiles settings_;
  SiteReport report_;
};

}  // namespace tilewright

#pragma once

#include <optional>

#include "compress/site_sink.hpp"
#include "export/viewer_files.hpp"
#include "lod/walk.hpp"
#include "pipeline/options.hpp"
#include "pipeline/report.hpp"
#include "pipeline/work_state.hpp"

namespace tilewright {

/// A site, locked for this run. Nothing on disk changes before `start_writing`.
class SiteFolder {
 public:
  /// Throws Error for a site that a later release wrote.
  SiteFolder(const std::filesystem::path& path, Journal& journal);

  [[nodiscard]] SiteFiles& files() { return files_; }

  /// Throws Error if the tile tree `source` lies where the site's own tiles go.
  void refuse_to_overwrite(const std::filesystem::path& source) const;
  /// Throws Error if some other tool's tiles or map.json stand where ours would go.
  void refuse_foreign_tiles(const std::vector<Leaf>& leaves, const TileLayout& layout,
                            TileFormat format) const;

  void start_writing();
  /// Removes the tiles of ours that this run did not put, and returns how many.
  std::size_t remove_stale_tiles(RebuildPolicy policy, Reporter& reporter);
  /// Writes the list of files, and last the manifest.
  void finish_writing(const Manifest& manifest);

 private:
  std::optional<FolderLock> lock_;
  Journal& journal_;
  SiteFiles files_;
  bool has_our_manifest_ = false;
};

Manifest describe_site(const WorkState& state, const SiteTiles& settings, const std::set<TileId>& tiles);

}  // namespace tilewright

#pragma once

#include "core/reporter.hpp"
#include "export/viewer/viewer_files.hpp"
#include "lod/shard.hpp"
#include "pipeline/options.hpp"
#include "pipeline/report.hpp"
#include "pipeline/source/source.hpp"

// The tile commands. All are the same walk with other ends, so one pass and three give the same bytes.

namespace tilewright {

/// Each command reads the parts that concern it.
struct TileJob {
  std::filesystem::path source;
  std::optional<std::filesystem::path> work;  ///< Nothing for --one-shot.
  std::filesystem::path site;
  CropOptions crop;
  LodOptions lod;
  CompressOptions compress;
  ViewerSettings viewer;
  RebuildPolicy policy;
  std::optional<Shard> shard;
  bool archive = false;  ///< Pack the site's tiles into one file.
};

Report run_build(const TileJob& job, const Run& run);
Report run_crop(const TileJob& job, const Run& run);
/// From a source that is already open.
Report run_crop(const Source& source, const TileJob& job, WorkFolder& work, const Run& run);
Report run_lod(const TileJob& job, const Run& run);
Report run_compress(const TileJob& job, const Run& run);

/// `elsewhere` takes the archived site, and leaves the job's own as it is.
void run_export_site(const TileJob& job, const std::optional<std::filesystem::path>& elsewhere,
                     const Run& run);

}  // namespace tilewright

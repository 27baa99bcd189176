#pragma once

#include "core/shots/skipped_pictures.hpp"
#include "core/tiles/tile_flow.hpp"
#include "core/tiles/tile_split.hpp"
#include "crop/grid/grid_pictures.hpp"
#include "pipeline/options.hpp"

namespace tilewright {

/// What every kind of SOURCE gives the rest of the pipeline.
struct SourceBase {
  std::string kind;  ///< The kind of source, as --json names it.
  std::string noun;  ///< What messages call one input.
  std::filesystem::path path;
  std::shared_ptr<TileSource> tiles;

  /// The map that was given, unless the source brings its own or --origin moves it.
  std::optional<WorldMap> map;
  /// What the source covers, if its outer tiles may reach further.
  std::optional<WorldRect> ground;
  std::optional<Colour> background;
  bool is_scale_assumed = false;

  /// The source's grid of pictures. Unset for one large picture.
  std::optional<GridPictures> pictures;
  bool is_mosaic = false;  ///< Tiles are cut across the pictures, and not one from each.
  std::vector<SkippedPictures> skipped;
  TileSplit split;  ///< How the tiles that it makes are split into those of the site.
};

void warn_of_skipped(const std::vector<SkippedPictures>& groups, const CropOptions& options,
                     Reporter& reporter);

/// Throws UsageError if an option was given that only a grid of named pictures takes.
void refuse_capture_options(const CropOptions& options, const std::filesystem::path& path,
                            std::string_view kind);

/// The same, for a source that has `pictures` and that `with_balance` knows.
void refuse_capture_options_except_balance(const CropOptions& options, const std::filesystem::path& path,
                                           std::string_view kind);

/// Throws a UsageError that `option` does not apply to this kind of source, if it `is_given`.
void refuse_option(bool is_given, std::string_view option, const std::filesystem::path& path,
                   std::string_view kind);

/// The one of `tiles` that lies farthest from the median of `all`. Neither may be empty.
TileIndex outlier_among(const std::vector<TileIndex>& tiles, const std::vector<TileIndex>& all);

/// Throws Error if the cells span more than a map can.
void require_span_within_limit(const GridPictures& pictures, const TileRange& cells);

}  // namespace tilewright

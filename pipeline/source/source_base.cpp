#include "pipeline/source/source_base.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {

void warn_of_skipped(const std::vector<SkippedPictures>& groups, const CropOptions& options,
                     Reporter& reporter) {
  for (const SkippedPictures& group : groups)
    options.watching.about(group.reason, reporter).warn("skipped " + to_text(group));
}

void refuse_option(bool is_given, std::string_view option, const std::filesystem::path& path,
                   std::string_view kind) {
  if (is_given)
    throw UsageError(fmt::format("{} does not apply to {}, which is {}", option, to_text(path), kind));
}

void refuse_capture_options_except_balance(const CropOptions& options, const std::filesystem::path& path,
                                           std::string_view kind) {
  refuse_option(options.names.has_value(), "--names", path, kind);
  refuse_option(options.pitch.has_value(), "--pitch", path, kind);
  refuse_option(options.calibration && !options.corrections.balance, "--calibration", path, kind);
  refuse_option(options.prefix.has_value(), "--prefix", path, kind);
  refuse_option(options.corrections.has_relief(), "--relief", path, kind);
  refuse_option(options.plan.has_value(), "--plan", path, kind);
  refuse_option(options.delete_screenshots, "--delete-screenshots", path, kind);
}

void refuse_capture_options(const CropOptions& options, const std::filesystem::path& path,
                            std::string_view kind) {
  refuse_capture_options_except_balance(options, path, kind);
  refuse_option(options.corrections.balance, "--balance", path, kind);
}

TileIndex outlier_among(const std::vector<TileIndex>& tiles, const std::vector<TileIndex>& all) {
  std::vector<int> xs;
  std::vector<int> zs;
  for (const TileIndex tile : all) {
    xs.push_back(tile.x);
    zs.push_back(tile.z);
  }
  const TileIndex middle{median(xs), median(zs)};
  return std::ranges::max(tiles, {}, [&](TileIndex tile) {
    return std::max(std::abs(tile.x - middle.x), std::abs(tile.z - middle.z));
  });
}

void require_span_within_limit(const GridPictures& pictures, const TileRange& cells) {
  if (cells.longer_side() <= limits::grid_span) return;
  const std::vector<TileIndex> present = pictures.cells();
  std::vector<TileIndex> with_corner = present;
  with_corner.push_back(cells.south_west);
  throw Error(
      present.empty() ? pictures.files().folder : pictures.path_of(outlier_among(present, with_corner)),
      fmt::format(
          "lies so far from the rest that the grid would be {}x{} pictures, and the limit is {} a side",
          cells.columns(), cells.rows(), limits::grid_span),
      "Remove it. If the numbers in the names are metres, give --names a pattern with {x} and {z}");
}

}  // namespace tilewright

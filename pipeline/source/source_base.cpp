#include "pipeline/source/source_base.hpp"

#include <fmt/core.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {

void refuse_option(bool is_given, std::string_view option, const std::filesystem::path& path,
                   std::string_view kind) {
  if (is_given)
    throw UsageError(fmt::format("{} does not apply to {}, which is {}", option, to_text(path), kind));
}

void refuse_capture_options(const CropOptions& options, const std::filesystem::path& path,
                            std::string_view kind) {
  refuse_option(options.names.has_value(), "--names", path, kind);
  refuse_option(options.pitch.has_value(), "--pitch", path, kind);
  refuse_option(options.calibration.has_value(), "--calibration", path, kind);
  refuse_option(options.prefix.has_value(), "--prefix", path, kind);
  refuse_option(options.corrections.has_relief(), "--relief", path, kind);
  refuse_option(options.plan.has_value(), "--plan", path, kind);
  refuse_option(options.corrections.balance, "--balance", path, kind);
  refuse_option(options.delete_screenshots, "--delete-screenshots", path, kind);
}

void require_span_within_limit(const GridPictures& pictures, const TileRange& cells) {
  if (std::max(cells.columns(), cells.rows()) <= limits::grid_span) return;
  const std::vector<TileIndex> present = pictures.cells();
  std::vector<int> xs{cells.south_west.x};
  std::vector<int> zs{cells.south_west.z};
  for (const TileIndex cell : present) {
    xs.push_back(cell.x);
    zs.push_back(cell.z);
  }
  const TileIndex middle{median(xs), median(zs)};
  const auto farthest = std::ranges::max_element(present, {}, [&](TileIndex cell) {
    return std::max(std::abs(cell.x - middle.x), std::abs(cell.z - middle.z));
  });
  throw Error(
      farthest != present.end() ? pictures.path_of(*farthest) : pictures.files().folder,
      fmt::format(
          "lies so far from the rest that the grid would be {}x{} pictures, and the limit is {} a side",
          cells.columns(), cells.rows(), limits::grid_span),
      "Remove it. If the numbers in the names are metres, give --names a pattern with {x} and {z}");
}

}  // namespace tilewright

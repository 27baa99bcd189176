#include "pipeline/source/capture_split.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// A tile step may miss a whole split by this share, so that a third of 200 m can be given as 66.67.
constexpr double tile_step_rounding = 1e-4;
constexpr int most_suggested_parts = 5;

}  // namespace

TileSplit split_for(const CropOptions& options, Metres step, const std::filesystem::path& source) {
  const double ratio = step / options.tile_step.value_or(step);
  const int parts = saturated_index(std::round(ratio));
  if (std::abs(parts / ratio - 1) <= tile_step_rounding) return {parts};
  std::vector<double> would_do;
  for (int count = 1; count <= most_suggested_parts; ++count) would_do.push_back(step.value / count);
  throw UsageError(fmt::format(
      "with --relief or deleted screenshots, --tile-step must divide the step of {}, which is {} m. "
      "Give one such as {:.6g}",
      to_text(source), step.value, fmt::join(would_do, ", ")));
}

std::optional<int> master_size_for(TileSplit split, Pixels pitch, std::optional<int> tile_size) {
  if (split.parts == 1) return tile_size;
  const auto whole = static_cast<int>(std::lround(pitch.value));
  // Rounding up loses none of the screenshot's detail.
  const int size = tile_size.value_or((whole + split.parts - 1) / split.parts);
  if (size < limits::smallest_tile || size > limits::largest_tile / split.parts) {
    throw UsageError(fmt::format(
        "each screenshot would give {0}x{0} tiles of {1} px, but a tile has at least {2} px, and a "
        "master at most {3}. Give another --tile-step or --tile-size",
        split.parts, size, limits::smallest_tile, limits::largest_tile));
  }
  return tile_size || size * split.parts != whole ? std::optional(size * split.parts) : std::nullopt;
}

}  // namespace tilewright

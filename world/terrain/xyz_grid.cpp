#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/terrain/no_data.hpp"
#include "world/terrain/placing.hpp"
#include "world/terrain/text_heights.hpp"
#include "world/terrain/xyz_lines.hpp"

namespace tilewright {
namespace {

constexpr std::string_view not_a_grid =
    "its points are not a regular grid in the first two columns, east and north, with the height third";

/// The evenly spaced values that one coordinate takes.
class XyzAxis {
 public:
  XyzAxis(const std::vector<XyzLine>& lines, Metres WorldPoint::*coordinate) {
    constexpr Metres same{0.0005};
    std::set<Metres> values;
    for (const XyzLine& line : lines) {
      const Metres value = line.position.*coordinate;
      const auto near = values.lower_bound(value - same);
      if (near == values.end() || *near > value + same) values.insert(value);
      if (values.size() > limits::picture_side) refuse_size();
    }
    if (values.size() < 2) throw FormatError(std::string(not_a_grid));
    std::vector<Metres> gaps;
    for (auto value = std::next(values.begin()); value != values.end(); ++value)
      gaps.push_back(*value - *std::prev(value));
    // Each gap is counted alone, so that coordinates which were rounded do not add up to a column too many.
    const Metres least = std::ranges::min(gaps);
    double steps = 0;
    for (const Metres gap : gaps) steps += std::round(gap / least);
    if (steps >= limits::picture_side) refuse_size();
    first = *values.begin();
    count = static_cast<int>(steps) + 1;
    cell = (*values.rbegin() - first) / steps;
  }

  [[nodiscard]] int index_of(Metres value, std::size_t line) const {
    constexpr double rounding = 0.1;
    const double steps = (value - first) / cell;
    if (std::abs(steps - std::round(steps)) > rounding)
      throw FormatError(
          line, fmt::format("{} is off the step of {} m, so {}", value.value, cell.value, not_a_grid));
    return std::clamp(static_cast<int>(std::round(steps)), 0, count - 1);
  }

  Metres first;
  Metres cell;
  int count = 0;

 private:
  [[noreturn]] static void refuse_size() {
    throw FormatError(
        fmt::format("{}, or the grid is over the limit of {} a side", not_a_grid, limits::picture_side));
  }
};

}  // namespace

Heights parse_xyz(std::string_view text, Metres map_west) {
  constexpr std::size_t most_cells_a_point = 10;
  const std::vector<XyzLine> lines = read_xyz_lines(text);
  if (std::ranges::all_of(lines, [](const XyzLine& line) { return std::isnan(line.height); })) {
    throw FormatError(
        "it is not an Esri ASCII grid, which starts with ncols, and has no lines of east, north and height");
  }
  const XyzAxis east(lines, &WorldPoint::x);
  const XyzAxis north(lines, &WorldPoint::z);
  const std::size_t cells = PixelSize{east.count, north.count}.area();
  if (cells > most_cells_a_point * lines.size()) throw FormatError(std::string(not_a_grid));

  Heights heights{east.count, north.count, {east.first, north.first + north.cell * (north.count - 1)},
                  east.cell,  north.cell,  std::vector<float>(cells, no_height)};
  move_from_terrain_builder(heights, map_west);
  require_sane_place(heights);
  for (const XyzLine& line : lines) {
    const int row = north.count - 1 - north.index_of(line.position.z, line.line);
    float& sample = heights.samples[PixelSize{east.count, row}.area() +
                                    static_cast<std::size_t>(east.index_of(line.position.x, line.line))];
    if (std::isnan(line.height)) continue;
    if (!std::isnan(sample) && sample != line.height) {
      throw FormatError(line.line, fmt::format("the place {},{} has a second height, so {}",
                                               line.position.x.value, line.position.z.value, not_a_grid));
    }
    sample = line.height;
  }
  return heights;
}

}  // namespace tilewright

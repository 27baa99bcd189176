#include "export/viewer/viewer_heights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tilewright {
namespace {

/// Everon's 6,401 vertices become every fifth, 10 m apart. A phone unpacks so many without a pause.
constexpr int most_viewer_heights_a_side = 1281;

constexpr double levels_a_metre = 10;
/// Lower than any real level, and small enough that differences fit JavaScript's 32-bit operators.
constexpr int no_data = -(1 << 24);

/// Numbers as text that needs no escaping: five bits a letter, lowest first, with a sixth for "more follow".
/// A zero is followed by how many more zeros there are, since most of a map is level sea.
class PackedNumbers {
 public:
  void add(int number) {
    if (number == 0) {
      ++zeros_;
      return;
    }
    end_zeros();
    write(static_cast<std::uint32_t>(number > 0 ? 2 * number : -2 * number - 1));
  }

  std::string finish() {
    end_zeros();
    return std::move(text_);
  }

 private:
  void end_zeros() {
    if (zeros_ == 0) return;
    write(0);
    write(zeros_ - 1);
    zeros_ = 0;
  }

  void write(std::uint32_t value) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; value >= 32; value /= 32) text_ += letters[32 + value % 32];
    text_ += letters[value];
  }

  std::string text_;
  std::uint32_t zeros_ = 0;
};

/// Samples along one axis. Fewer than the source has still reach from its first to its last.
struct Axis {
  int count;
  Metres cell;

  Axis(int source_count, Metres source_cell)
      : count(std::min(source_count, most_viewer_heights_a_side)),
        cell(count == source_count ? source_cell : source_cell * (source_count - 1) / (count - 1)) {}
};

int level_of(double metres) {
  if (std::isnan(metres)) return no_data;
  return static_cast<int>(std::lround(std::clamp(metres * levels_a_metre, no_data + 1.0, -1.0 * no_data)));
}

/// Each level is stored as its difference from the plane through its west, north and north-west neighbours.
std::string packed_levels(const Heights& heights, Axis across, Axis down) {
  const bool is_whole = across.count == heights.columns && down.count == heights.rows;
  const auto columns = static_cast<std::size_t>(across.count);
  PackedNumbers packed;
  std::vector<int> above(columns + 1);
  std::vector<int> here(columns + 1);
  for (int row = 0; row < down.count; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const WorldPoint point{heights.north_west.x + across.cell * static_cast<double>(column),
                             heights.north_west.z - down.cell * row};
      here[column + 1] = level_of(is_whole ? heights.samples[static_cast<std::size_t>(row) * columns + column]
                                           : heights.at(point).value_or(Metres{NAN}).value);
      packed.add(here[column + 1] - (here[column] + above[column + 1] - above[column]));
    }
    std::swap(above, here);
  }
  return packed.finish();
}

}  // namespace

std::string heights_script(const Heights& heights) {
  const Axis across(heights.columns, heights.cell_x);
  const Axis down(heights.rows, heights.cell_z);
  return fmt::format(
      R"(window.tilewrightHeights = {{"columns": {}, "rows": {}, "north_west": [{}, {}], "cell": [{}, {}], )"
      R"("levels_a_metre": {}, "no_data": {}, "levels": "{}"}};)"
      "\n",
      across.count, down.count, heights.north_west.x.value, heights.north_west.z.value, across.cell.value,
      down.cell.value, levels_a_metre, no_data, packed_levels(heights, across, down));
}

}  // namespace tilewright

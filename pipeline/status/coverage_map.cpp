#include "pipeline/status/coverage_map.hpp"

#include <algorithm>

#include "core/image/chart.hpp"

namespace tilewright {

std::string coverage_as_text(const CaptureStatus& status) {
  constexpr int most_columns = 64;
  constexpr int most_rows = 32;
  constexpr std::string_view letters = " #.X";
  const TileRange range = status.range();
  const int across = (range.columns() - 1) / most_columns + 1;
  const int down = (range.rows() - 1) / most_rows + 1;
  std::vector<std::string> rows(
      static_cast<std::size_t>((range.rows() - 1) / down + 1),
      std::string(static_cast<std::size_t>((range.columns() - 1) / across + 1), ' '));
  for (const auto& [tile, presence] : status.cameras) {
    char& letter = rows[static_cast<std::size_t>((range.north_east.z - tile.z) / down)]
                       [static_cast<std::size_t>((tile.x - range.south_west.x) / across)];
    letter = letters[std::max(letters.find(letter), 1 + static_cast<std::size_t>(presence))];
  }
  std::string text;
  for (const std::string& row : rows) text += "  " + row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  return text;
}

Image coverage_as_picture(const CaptureStatus& status) {
  constexpr int picture_side = 1024;
  constexpr int largest_cell = 32;
  constexpr int smallest_cell_with_gap = 5;
  const std::vector<KeyEntry> key{
      {{60, 150, 90}, "present"}, {{200, 200, 200}, "missing"}, {{215, 30, 30}, "damaged"}};
  const TileRange range = status.range();
  const int side = std::clamp(picture_side / range.longer_side(), 1, largest_cell);
  const int gap = side >= smallest_cell_with_gap ? 1 : 0;
  Image picture({range.columns() * side, range.rows() * side}, Image::rgb);
  std::ranges::fill(picture.bytes(), chart_background[0]);
  for (const auto& [tile, presence] : status.cameras) {
    for (int y = gap; y < side; ++y) {
      for (int x = gap; x < side; ++x) {
        std::ranges::copy(
            key.at(static_cast<std::size_t>(presence)).colour,
            picture.at((tile.x - range.south_west.x) * side + x, (range.north_east.z - tile.z) * side + y));
      }
    }
  }
  return as_chart(picture, status.ground(), key);
}

}  // namespace tilewright

#include "world/grid_reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr double square_metres = 100;
constexpr std::int64_t squares_in_turn = 1000;

std::int64_t square_of(Metres coordinate) {
  const auto square = static_cast<std::int64_t>(std::floor(coordinate.value / square_metres));
  return square < 0 ? (square % squares_in_turn + squares_in_turn) % squares_in_turn : square;
}

std::optional<Metres> centre_of(std::string_view digits, std::size_t width) {
  constexpr double turn = square_metres * squares_in_turn;
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const double side = turn / std::pow(10.0, static_cast<double>(width));
  const double centre = (static_cast<double>(parse_integer(digits).value_or(0)) + 0.5) * side;
  return Metres{centre > 0.9 * turn ? centre - turn : centre};  // No map is 90 km wide.
}

double northing_sign(const ReferenceGrid& grid) { return grid.northings == Northings::from_north ? -1 : 1; }

}  // namespace

std::string grid_reference(WorldPoint point, const ReferenceGrid& grid) {
  return fmt::format("{:03} {:03}", square_of(point.x - grid.corner.x),
                     square_of((point.z - grid.corner.z) * northing_sign(grid)));
}

std::optional<WorldPoint> parse_grid_reference(std::string_view text, const ReferenceGrid& grid) {
  text = trimmed(text);
  const std::size_t gap = text.find(' ');
  if (gap == std::string_view::npos && (text.size() < 6 || text.size() % 2 != 0)) return std::nullopt;
  const std::size_t middle = gap == std::string_view::npos ? text.size() / 2 : gap;
  const std::string_view easting = text.substr(0, middle);
  const std::string_view northing = trimmed(text.substr(middle));
  const std::size_t width = std::max({easting.size(), northing.size(), std::size_t{3}});
  if (width > 5 || (width > 3 && easting.size() != northing.size())) return std::nullopt;
  const std::optional<Metres> x = centre_of(easting, width);
  const std::optional<Metres> z = centre_of(northing, width);
  if (!x || !z) return std::nullopt;
  return WorldPoint{grid.corner.x + *x, grid.corner.z + *z * northing_sign(grid)};
}

}  // namespace tilewright

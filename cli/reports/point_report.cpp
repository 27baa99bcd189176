#include "cli/reports/point_report.hpp"

#include <fmt/core.h>

#include "core/text/printable.hpp"
#include "core/text/text.hpp"
#include "export/overlays/geojson.hpp"
#include "export/overlays/point_files.hpp"
#include "world/grid_reference.hpp"

namespace tilewright {
namespace {

std::string number_cell(const Point& point, std::string_view name) {
  const std::optional<double> number = parse_number(point.property(name));
  return number ? fmt::format("{:.2f}", *number) : "-";
}

std::string table_of(std::span<const Point> points, const ReferenceGrid& grid) {
  constexpr std::string_view row = "{:>10} {:>10}  {:<7} {:>8} {:>10} {:>7}  {:<14} {:<10} {}\n";
  std::string text =
      fmt::format(row, "X", "Z", "GRID", "HEIGHT", "DISTANCE", "BEARING", "KIND", "SIDE", "NAME");
  for (const Point& point : points) {
    const auto word = [&](std::string_view name) {
      return point.property(name).empty() ? "-" : printable(point.property(name));
    };
    text += fmt::format(row, fmt::format("{:.2f}", point.position.x.value),
                        fmt::format("{:.2f}", point.position.z.value), grid_reference(point.position, grid),
                        number_cell(point, "height"), number_cell(point, "distance"),
                        number_cell(point, "bearing"), word("kind"), word("side"), word("name"));
  }
  return text;
}

}  // namespace

ExitCode print_points(std::span<const Point> points, const MapFrame& map, Console& console) {
  if (points.empty()) console.note("No point matches.");
  Console::answer(console.wants_json() ? format_points(points, map, PointFormat::geojson)
                                       : table_of(points, map.grid));
  return exit_done;
}

JsonMember point_members(const std::string& properties) {
  return {"`type`, `features`",
          "A GeoJSON FeatureCollection of the points. Their properties include " + properties};
}

std::string compact_json(const std::vector<Field>& members) { return json_object(members) + '\n'; }

}  // namespace tilewright

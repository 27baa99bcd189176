#include "export/overlays/point_files.hpp"

#include <fmt/core.h>

#include <map>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "export/overlays/geojson.hpp"
#include "world/read/csv.hpp"
#include "world/read/point_record.hpp"

namespace tilewright {
namespace {

constexpr std::size_t most_columns = 1000;

std::string as_geojson(std::span<const Point> points, const MapFrame& map) {
  GeoJson collection;
  for (const Point& point : points) collection.add(point, map);
  return collection.text();
}

std::string as_pairs(std::span<const Point> points) {
  std::string text = "[";
  for (const Point& point : points)
    text += (text.size() > 1 ? ",\n  " : "\n  ") + json_position(point.position);
  return text + "\n]\n";
}

std::string cell_for(const Field& field) {
  if (field.is_text) return csv_text_cell(field.value);
  if (field.value == "null") return "";
  return parse_number(field.value) ? field.value : csv_text_cell(field.value);
}

/// The column's name for a field. One that is named like a coordinate would be taken for it when the table is
/// read again.
std::string column_for(const Field& field) {
  return role_of(field.name) <= Role::north ? "field_" + field.name : field.name;
}

std::string joined(const std::vector<std::string>& cells) {
  std::string row = cells.front();
  for (const std::string& cell : std::span(cells).subspan(1)) row += ',' + cell;
  return row + "\r\n";
}

std::string as_csv(std::span<const Point> points, const MapFrame& map) {
  std::vector<std::string> header{"kind", "name", "x", "z", "grid", "on_map"};
  std::map<std::string, std::size_t> columns;
  for (const std::string& name : header) columns.emplace(name, columns.size());
  for (const Point& point : points) {
    for (const Field& field : properties_of(point, map)) {
      if (columns.emplace(column_for(field), columns.size()).second)
        header.push_back(csv_text_cell(column_for(field)));
    }
    if (header.size() > most_columns)
      throw Error(fmt::format("the points have more than the limit of {} different fields", most_columns),
                  "Write GeoJSON");
  }

  std::string text = joined(header);
  for (const Point& point : points) {
    std::vector<std::string> cells(header.size());
    cells[columns["x"]] = fmt::format("{}", point.position.x.value);
    cells[columns["z"]] = fmt::format("{}", point.position.z.value);
    for (const Field& field : properties_of(point, map)) cells[columns[column_for(field)]] = cell_for(field);
    text += joined(cells);
  }
  // Without a byte order mark, Excel takes UTF-8 for the local code page.
  const bool is_ascii =
      std::ranges::none_of(text, [](char letter) { return static_cast<unsigned char>(letter) >= 0x80; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace

std::string format_points(std::span<const Point> points, const MapFrame& map, PointFormat format) {
  if (format == PointFormat::xz) return as_pairs(points);
  return format == PointFormat::csv ? as_csv(points, map) : as_geojson(points, map);
}

}  // namespace tilewright

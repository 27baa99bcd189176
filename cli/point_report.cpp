#include "cli/point_report.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/file_writer.hpp"
#include "core/text.hpp"
#include "export/geojson.hpp"
#include "export/point_files.hpp"
#include "world/grid_reference.hpp"

namespace tilewright {
namespace {

std::string figure(const Point& point, std::string_view name) {
  const std::optional<double> number = parse_number(point.property(name));
  return number ? fmt::format("{:.2f}", *number) : "-";
}

std::string table_of(std::span<const Point> points) {
  constexpr std::string_view row = "{:>10} {:>10}  {:<7} {:>8} {:>10} {:>7}  {:<14} {:<10} {}\n";
  std::string text =
      fmt::format(row, "X", "Z", "GRID", "HEIGHT", "DISTANCE", "BEARING", "KIND", "SIDE", "NAME");
  for (const Point& point : points) {
    const auto word = [&](std::string_view name) {
      return point.property(name).empty() ? "-" : printable(point.property(name));
    };
    text += fmt::format(row, fmt::format("{:.2f}", point.position.x.value),
                        fmt::format("{:.2f}", point.position.z.value), grid_reference(point.position),
                        figure(point, "height"), figure(point, "distance"), figure(point, "bearing"),
                        word("kind"), word("side"), word("name"));
  }
  return text;
}

}  // namespace

ExitCode present_points(std::span<const Point> points, const std::optional<WorldRect>& map,
                        Console& console) {
  if (points.empty()) console.note("No point matches.");
  Console::answer(console.wants_json() ? format_points(points, map, PointFormat::geojson) : table_of(points));
  return exit_done;
}

bool deliver(const std::string& content, const std::optional<std::filesystem::path>& output,
             std::span<const std::filesystem::path> inputs) {
  if (!output || *output == "-" || *output == "/dev/stdout") {
    Console::answer(content);
    return false;
  }
  for (const std::filesystem::path& input : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, *output, missing))
      throw UsageError(to_text(input) + " is an input; give -o another file");
  }
  write_file(*output, bytes_of(content));
  return true;
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return text;
}

void JsonList::add(const std::vector<Field>& object) {
  items_ += (items_.empty() ? "\n  " : ",\n  ") + json_object(object);
}

}  // namespace tilewright

#include "world/read/read_points.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"
#include "world/read/points_from_csv.hpp"
#include "world/read/points_from_json.hpp"
#include "world/read/points_from_xml.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

PointRecords read_records(const fs::path& file, const PointReading& options, Reporter& reporter) {
  PointRecords records{.keep_fields = options.keep_fields, .mark = options.mark};
  std::string text = read_users_text(file, limits::data_file_bytes, reporter);
  try {
    if (trimmed(text).empty()) throw FormatError("it is empty");
    const std::string extension = plain_extension(file);
    // A title above a table may start with anything.
    const bool is_table = extension == "csv" || extension == "tsv" || extension == "wkt";
    if (!is_table && could_be_xml(text)) {
      read_points_from_xml(text, records);
    } else if (!is_table && (extension == "js" || LooseDocument::could_be(text))) {
      read_points_from_json(LooseDocument(std::move(text), LooseDocument::Calls::skip), records);
    } else {
      read_points_from_csv(text, records);
    }
    if (records.points.empty() && records.has_geometries) records.skipped.fail("it holds no point");
  } catch (const FormatError& error) {
    throw InputError(file, error.what(),
                     "Correct the file, or export it again. Polygons go to --zones, and lines to --overlay");
  }
  return records;
}

char letter_of(UpAxis axis) { return axis == UpAxis::y ? 'y' : 'z'; }

struct AxisEvidence {
  std::optional<UpAxis> up;  ///< If one of the two is much the smaller, as heights are.
  bool is_strong = false;
};

AxisEvidence weigh_axes(const PointRecords& records) {
  constexpr double much = 3;
  constexpr double above_most_ground = 500;
  double second = 0;
  double third = 0;
  for (const auto& [index, middle] : records.middle_coordinates) {
    second += std::abs(middle.value);
    third += std::abs(records.points[index].position.z.value);
  }
  if (std::max(second, third) <= much * std::min(second, third)) return {};
  const auto count = static_cast<double>(records.middle_coordinates.size());
  return {second < third ? UpAxis::y : UpAxis::z,
          count >= 5 || std::max(second, third) / count > above_most_ground};
}

UpAxis choose_up(const PointRecords& records, std::optional<UpAxis> given, const fs::path& file,
                 Reporter& reporter) {
  const AxisEvidence evidence = weigh_axes(records);
  const UpAxis up = given.value_or(evidence.up.value_or(UpAxis::y));
  if (!given) {
    reporter.warn(fmt::format("{}: {}, so {} is taken as up. Say which with --up y or --up z", to_text(file),
                              evidence.up
                                  ? "no game is known, and one of three coordinates looks like a height"
                                  : "it is ambiguous which of three coordinates is the height",
                              letter_of(up)));
  } else if (evidence.is_strong && evidence.up != up) {
    reporter.warn(
        fmt::format("{}: the axes look swapped: {} is taken as up, but the other looks like the height. If "
                    "so, give --up {}",
                    to_text(file), letter_of(up), letter_of(*evidence.up)));
  }
  return up;
}

void apply_up(PointRecords& records, UpAxis up) {
  for (auto [index, vertical] : records.middle_coordinates) {
    Point& point = records.points[index];
    if (up == UpAxis::z) std::swap(vertical, point.position.z);
    set_vertical(point, vertical);
  }
}

/// Warns if points fit the map only with x and z swapped, which only a map that is not square can show.
void warn_if_transposed(const std::vector<Point>& points, const WorldRect& map, const fs::path& file,
                        Reporter& reporter) {
  std::size_t off = 0;
  std::size_t off_if_swapped = 0;
  for (const Point& point : points) {
    off += is_inside(point.position, map) ? 0 : 1;
    off_if_swapped += is_inside({point.position.z, point.position.x}, map) ? 0 : 1;
  }
  if (off >= 2 && off * 5 >= points.size() && off_if_swapped == 0) {
    reporter.warn(fmt::format(
        "{}: the axes look swapped: with north and east exchanged, every point would be on the map",
        to_text(file)));
  }
}

std::string_view default_kind(const Point& point, const PointRecords& records) {
  if (!records.default_kind.empty()) return records.default_kind;
  return point.name.empty() ? "supply-cache" : "place";
}

}  // namespace

std::vector<Point> read_points(const std::vector<fs::path>& files, const PointReading& options,
                               const std::optional<WorldMap>& map, Reporter& reporter) {
  const bool knows_game = map && !map->name.empty();
  const std::optional<UpAxis> given = options.up || !knows_game ? options.up : map->up;
  std::vector<Point> all;
  for (std::uint32_t number = 0; number < files.size(); ++number) {
    const fs::path& file = files[number];
    PointRecords records = read_records(file, options, reporter);
    records.skipped.warn(file, reporter);
    if (records.points.empty()) reporter.warn(to_text(file) + ": its list of points is empty");
    if (!records.middle_coordinates.empty()) apply_up(records, choose_up(records, given, file, reporter));
    if (map) warn_if_transposed(records.points, map->extent.rect(), file, reporter);
    for (Point& point : records.points) {
      point.file = number;
      if (point.kind.empty()) point.kind = options.kind ? *options.kind : default_kind(point, records);
    }
    if (all.empty()) {
      all = std::move(records.points);
    } else {
      std::ranges::move(records.points, std::back_inserter(all));
    }
  }
  return all;
}

}  // namespace tilewright

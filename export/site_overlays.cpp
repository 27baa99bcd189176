#include "export/site_overlays.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/loose_json.hpp"
#include "core/text.hpp"
#include "export/point_files.hpp"
#include "world/point_index.hpp"
#include "world/strays.hpp"

namespace tilewright {
namespace {

using Type = LooseValue::Type;

std::string points_overlay(const OverlaySettings& settings, const std::optional<WorldMap>& map,
                           const WorldRect& bounds, Reporter& reporter) {
  std::vector<Point> points = read_points(settings.points, settings.boundary.reading, map, reporter);
  if (settings.merge) points = merge_duplicates(std::move(points), *settings.merge);
  if (const std::vector<Stray> strays = find_strays(points, bounds, {}); !strays.empty()) {
    const std::string summary = summarise_strays(strays, points, settings.points);
    if (settings.strict)
      throw CheckFailed(summary, "Nothing was written. Correct them, or leave out --strict");
    reporter.warn(summary + ". They are flagged on the page");
  }
  return format_points(points, {bounds, frame_of(map).grid}, PointFormat::geojson);
}

/// Whether lists are nested this deep around pairs of numbers.
bool has_shape(const LooseValue& coordinates, int depth) {
  bool sound = coordinates.is(Type::list) && coordinates.size() >= (depth == 0 ? 2 : 1);
  coordinates.for_each_item([&](const LooseValue& item) {
    sound = sound && (depth == 0 ? item.is(Type::number) : has_shape(item, depth - 1));
  });
  return sound;
}

/// One feature that Leaflet cannot draw would stop the page.
void check_feature(const LooseValue& feature) {
  static const std::map<std::string_view, int> depths{{"Point", 0},      {"MultiPoint", 1},
                                                      {"LineString", 1}, {"MultiLineString", 2},
                                                      {"Polygon", 2},    {"MultiPolygon", 3}};
  const LooseValue geometry = feature.member("geometry").value_or(feature);
  const auto depth = depths.find(geometry.member("type").value_or(geometry).text());
  if (!feature.member("geometry") || depth == depths.end() ||
      !has_shape(geometry.member("coordinates").value_or(geometry), depth->second)) {
    throw FormatError(feature.line(), "the feature has no sound point, line or polygon");
  }
}

std::string ready_made_overlay(const std::filesystem::path& file) {
  try {
    const LooseDocument document(read_text_file(file, limits::data_file_bytes));
    const std::optional<LooseValue> features =
        document.value_of(document.variables().front()).member("features");
    if (!features || !features->is(Type::list)) throw FormatError("it is not a GeoJSON FeatureCollection");
    features->for_each_item(check_feature);
    return fmt::format("{{\"type\": \"FeatureCollection\", \"features\": {}}}\n", features->to_json());
  } catch (const FormatError& error) {
    throw InputError(
        file, error.what(),
        "Give --overlay what `check track -o` or `export boundary` writes, and other points to --points");
  }
}

}  // namespace

SiteOverlays make_site_overlays(const OverlaySettings& settings, const std::optional<WorldMap>& map,
                                const WorldRect& bounds, const std::optional<Heights>& heights,
                                Reporter& reporter) {
  SiteOverlays overlays;
  if (!settings.points.empty()) overlays["points.geojson"] = points_overlay(settings, map, bounds, reporter);
  const BoundaryOverlay boundary = make_boundary_overlay({.map = map, .is_enforced = map.has_value()},
                                                         settings.boundary, heights, reporter);
  if (!boundary.counts.empty()) overlays["boundary.geojson"] = boundary.features.text();
  for (std::size_t i = 0; i < settings.ready_made.size(); ++i)
    overlays[fmt::format("extra-{}.geojson", i + 1)] = ready_made_overlay(settings.ready_made[i]);
  return overlays;
}

}  // namespace tilewright

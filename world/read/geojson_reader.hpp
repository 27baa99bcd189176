#pragma once

#include <functional>

#include "core/json/loose_json.hpp"
#include "world/read/skipped_records.hpp"
#include "world/zone.hpp"

// The one reader of GeoJSON, for points, zones and overlays. Its functions throw FormatError.
namespace tilewright {

/// One geometry that is no collection, and what its feature says of it.
struct GeoFeature {
  enum class Shape { point, line, polygon };

  /// The Feature, or a geometry that stands without one.
  LooseValue source;
  std::optional<LooseValue> properties;
  std::optional<LooseValue> id;
  bool is_bare = false;
  bool is_in_collection = false;

  std::string_view type;  ///< Such as "MultiPoint".
  Shape shape = Shape::point;
  LooseValue coordinates;

  /// Visits the coordinates of each point, line or polygon.
  template <typename Visit>
  void for_each_part(Visit visit) const {
    if (type.starts_with("Multi")) return coordinates.for_each_item(visit);
    visit(coordinates);
  }
};

/// Whether a type is "Feature" or that of a geometry.
bool is_geojson_type(std::string_view type);

using VisitFeature = std::function<void(const GeoFeature&)>;

/// Reads a Feature or a geometry. Returns false for any other value, and leaves it to the caller. Features
/// without a geometry, and geometries of unknown types, are skipped.
bool read_feature(const LooseValue& value, SkippedRecords& skipped, const VisitFeature& visit);

/// Like read_feature, and also reads a FeatureCollection or a bare list, of which every item must be GeoJSON.
void read_geojson(const LooseValue& value, SkippedRecords& skipped, const VisitFeature& visit);

/// Reads one position. GeoJSON puts the height third whatever the game, and any numbers after it are skipped.
Vertex read_geojson_position(const LooseValue& position, SkippedRecords& skipped);

}  // namespace tilewright

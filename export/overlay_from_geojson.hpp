#pragma once

#include "core/loose_json.hpp"
#include "world/read/passed_over.hpp"

namespace tilewright {

/// Any GeoJSON as the viewer takes it: a FeatureCollection in which each feature has one plain geometry.
/// Throws FormatError.
std::string overlay_from_geojson(const LooseDocument& document, PassedOver& passed_over);

}  // namespace tilewright

#pragma once

#include "export/archive/tile_set.hpp"

namespace tilewright {

/// TileJSON 3.0.0 for a site whose folder is published at `url`. A `url` with {z} in it is the tiles' own
/// template. Throws Error for loose tiles in the enfusion layout, whose paths no template can give.
Json make_tilejson(const TileSet& set, const std::string& url);

}  // namespace tilewright

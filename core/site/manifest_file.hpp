#pragma once

#include <optional>

#include "core/json/json.hpp"

namespace tilewright {

constexpr std::string_view manifest_name = "map.json";

/// Where a manifest puts LOD 0. One that was written by hand for a tile tree may lack either.
struct ManifestPlace {
  std::optional<Metres> step;
  std::optional<WorldPoint> origin;
};

/// Reads what every user of a map.json needs, and hands the document to `read_rest`. Throws InputError with
/// this remedy.
void read_manifest_file(const std::filesystem::path& path, const std::string& remedy,
                        const std::function<void(const ManifestPlace&, const Members&)>& read_rest);

}  // namespace tilewright

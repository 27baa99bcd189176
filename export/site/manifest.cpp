#include "export/site/manifest.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/limits.hpp"
#include "core/text/text_file.hpp"
#include "export/heights/surface_pieces.hpp"

namespace tilewright {
namespace {

/// A row is written as its number, then the first and last column of each run of tiles.
Json coverage_to_json(const LevelCoverage& level) {
  Json rows = Json::array();
  for (const auto& [row, columns] : level) {
    std::vector<int> numbers{row};
    for (const int column : columns) {
      if (numbers.size() > 1 && numbers.back() == column - 1) {
        numbers.back() = column;
      } else {
        numbers.insert(numbers.end(), {column, column});
      }
    }
    rows.push_back(numbers);
  }
  return rows;
}

LevelCoverage coverage_from(const Json& rows) {
  const auto is_index = [](const Json& number) {
    return number.is_number_integer() && std::abs(number.get<double>()) <= 1e9;
  };
  LevelCoverage level;
  for (const Json& row : rows) {
    if (!row.is_array() || row.size() % 2 == 0 || !std::all_of(row.begin(), row.end(), is_index)) {
      throw FormatError("\"coverage\" is damaged");
    }
    std::set<int>& columns = level[row[0].get<int>()];
    for (std::size_t i = 1; i < row.size(); i += 2) {
      for (int column = row[i]; column <= row[i + 1]; ++column) {
        columns.insert(column);
        if (std::ssize(columns) > limits::grid_span)
          throw FormatError("\"coverage\" is wider than the limit");
      }
    }
  }
  return level;
}

Layout layout_from(const std::string& name) {
  if (name == name_of(Layout::xyz)) return Layout::xyz;
  if (name == name_of(Layout::enfusion)) return Layout::enfusion;
  throw FormatError(R"("layout" must be "xyz" or "enfusion")");
}

ManifestPlace place_from(const std::filesystem::path& path, const Json& json) {
  const Members members(json);
  if (members.has("format_version")) refuse_newer_format(path, json, site_format_version);
  return {members.has("step") ? std::optional(members.length("step")) : std::nullopt,
          members.has("origin") ? std::optional(members.point("origin")) : std::nullopt};
}

Manifest manifest_from(const std::filesystem::path& path, const Json& json) {
  const ManifestPlace place = place_from(path, json);
  const Members members(json);
  if (!place.step || !place.origin) throw FormatError(R"("step" and "origin" are needed)");
  Manifest manifest{layout_from(members.text("layout")),
                    members.has("format") ? members.text("format") : "jpg",
                    {*place.step, *place.origin, members.integer("tile_size", 1, limits::largest_tile)},
                    members.integer("levels", 1, limits::levels),
                    members.rect("bounds"),
                    members.colour("background")};
  if (!is_picture_extension(manifest.format))
    throw FormatError(R"("format" must be an extension such as "jpg")");
  if (manifest.layout == Layout::xyz) manifest.xyz_origin = members.point("xyz_origin");
  if (members.has("map")) manifest.map = stored_map_from(members.any("map"));
  if (members.has("view")) manifest.view = members.rect("view");
  if (members.has("coverage")) {
    for (const Json& level : members.any("coverage")) manifest.coverage.push_back(coverage_from(level));
  }
  if (std::ssize(manifest.coverage) > manifest.levels)
    throw FormatError(R"("coverage" has more levels than "levels")");
  manifest.is_archived = members.has("archive");
  if (manifest.is_archived &&
      (members.text("archive") != Manifest::archive_name || manifest.layout != Layout::xyz)) {
    throw FormatError(fmt::format(R"("archive" must be "{}", in the xyz layout)", Manifest::archive_name));
  }
  if (members.has("contours")) manifest.contour_interval = members.length("contours");
  if (members.has("legend")) manifest.legend = members.any("legend").dump();
  manifest.is_transparent = members.has("transparent") && members.any("transparent") == true;
  manifest.layers = layers_in(json);
  return manifest;
}

}  // namespace

std::vector<TileAddress> Manifest::tiles() const {
  std::vector<TileAddress> addresses;
  for (int level = 0; level < std::ssize(coverage); ++level) {
    for (const auto& [row, columns] : coverage[static_cast<std::size_t>(level)]) {
      for (const int column : columns) addresses.push_back({level, column, row});
    }
  }
  return addresses;
}

void Manifest::add(TileAddress tile) {
  coverage.resize(static_cast<std::size_t>(levels));
  coverage.at(static_cast<std::size_t>(tile.level))[tile.row].insert(tile.column);
}

WorldRect Manifest::ground_of(TileAddress tile) const {
  const TileGrid level{grid.step * (1 << lod_of(tile)), xyz_origin.value_or(grid.origin), grid.tile_size};
  const TileIndex index{tile.column, xyz_origin ? -1 - tile.row : tile.row};
  return level.ground_of({index, index});
}

Json to_json(const Manifest& manifest) {
  Json json{{"format_version", site_format_version},
            {"layout", name_of(manifest.layout)},
            {"format", manifest.format},
            {"tile_size", manifest.grid.tile_size},
            {"levels", manifest.levels},
            {"step", json_number(manifest.grid.step.value)},
            {"origin", to_json(manifest.grid.origin)},
            {"bounds", to_json(manifest.bounds)},
            {"background", to_text(manifest.background)}};
  if (manifest.xyz_origin) json["xyz_origin"] = to_json(*manifest.xyz_origin);
  if (manifest.view) json["view"] = to_json(*manifest.view);
  if (manifest.is_archived) json["archive"] = Manifest::archive_name;
  if (manifest.map) json["map"] = to_json(*manifest.map);
  if (manifest.contour_interval) json["contours"] = json_number(manifest.contour_interval->value);
  if (!manifest.legend.empty()) json["legend"] = Json::parse(manifest.legend);
  if (manifest.is_transparent) json["transparent"] = true;
  add_layers_to(json, manifest.layers);
  for (const LevelCoverage& level : manifest.coverage) json["coverage"].push_back(coverage_to_json(level));
  return json;
}

std::string to_text(const Manifest& manifest) { return to_text(to_json(manifest)); }

Json to_page_json(const Manifest& manifest, const std::filesystem::path& site) {
  Json json = to_json(manifest);
  if (status_of(site / surface_index)) json["surface"] = surface_index;
  if (manifest.layers.named.empty()) return json;
  Json readable = Json::array();
  for (Json& entry : json["layers"]) {
    const std::filesystem::path folder = site / entry["path"].get<std::string>();
    const std::optional<Manifest> layer = manifest_if_valid(folder);
    if (!layer) continue;
    entry["manifest"] = to_json(*layer);
    if (status_of(folder / surface_index)) entry["manifest"]["surface"] = surface_index;
    readable.push_back(std::move(entry));
  }
  json["layers"] = std::move(readable);
  return json;
}

Manifest read_manifest(const std::filesystem::path& site) {
  const std::filesystem::path path = site / manifest_name;
  const std::string remedy = "Make the site with `tilewright build` or `tilewright compress`";
  if (!status_of(path))
    throw InputError(site, "is not a site: it has no map.json",
                     site.extension() == ".work" ? "Leave out \".work\"" : remedy);
  Manifest manifest;
  read_json_file(path, remedy, [&](const Json& json) { manifest = manifest_from(path, json); });
  return manifest;
}

std::optional<Manifest> manifest_if_valid(const std::filesystem::path& site) {
  try {
    return read_manifest(site);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

ManifestPlace read_manifest_place(const std::filesystem::path& folder) {
  ManifestPlace place;
  read_json_file(folder / manifest_name, "Correct it, or remove it and give --step and --origin",
                 [&](const Json& json) { place = place_from(folder / manifest_name, json); });
  return place;
}

bool is_manifest_edited(const std::filesystem::path& site, const std::optional<Manifest>& as_read) {
  const std::filesystem::path path = site / manifest_name;
  if (status_of(path).value_or(FileStatus{}).size == 0) return false;
  if (!as_read) return true;
  const Json changes = Json::diff(Json::parse(read_text_file(path), nullptr, /*allow_exceptions=*/false),
                                  Json::parse(to_text(*as_read)));
  return std::ranges::any_of(changes, [](const Json& change) { return change["op"] != "add"; });
}

}  // namespace tilewright

#include "export/site/tilejson.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

std::string template_for(const Manifest& site, std::string url) {
  if (url.find("{z}") != std::string::npos) return url;
  if (url.ends_with("/index.html")) url.erase(url.rfind('/'));
  if (!url.ends_with('/')) url += '/';
  // The scheme that the PMTiles library adds to MapLibre.
  if (site.is_archived) return fmt::format("pmtiles://{}{}/{{z}}/{{x}}/{{y}}", url, Manifest::archive_name);
  if (site.layout == Layout::xyz) return fmt::format("{}tiles/{{z}}/{{x}}/{{y}}.{}", url, site.format);
  throw Error("TileJSON cannot describe the paths of the enfusion layout",
              "Build the site with --layout xyz or --archive, or give --url the {z}/{x}/{y} template of a "
              "tile server");
}

}  // namespace

Json make_tilejson(const TileSet& set, const std::string& url) {
  // The schema wants vector_layers even of pictures.
  Json json{{"tilejson", "3.0.0"},
            {"tiles", Json::array({template_for(set.site.manifest(), url)})},
            {"vector_layers", Json::array()},
            {"scheme", "xyz"}};
  json.update(set.metadata_with_degrees());
  return json;
}

}  // namespace tilewright

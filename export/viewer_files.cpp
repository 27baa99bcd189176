#include "export/viewer_files.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/text.hpp"
#include "export/viewer_heights.hpp"

namespace tilewright {

std::span<const EmbeddedFile> viewer_assets();

namespace {

constexpr std::string_view folder = "viewer";
constexpr std::string_view our_mark = R"(<meta name="generator" content="tilewright">)";
constexpr std::string_view heights_file = "viewer/heights.js";

/// A page opened from file:// may load scripts but not fetch map.json, so it gets a copy as a script.
constexpr std::string_view manifest_script = "viewer/map.js";

/// Replaces each {{name}} in one pass, so that a title may hold such a mark itself.
std::string filled_page(std::string_view page, const Viewer& viewer) {
  const std::map<std::string_view, std::string> values{
      {"title", escaped_for_html(viewer.title)},
      {"attribution", escaped_for_html(viewer.attribution)},
      {"heights", viewer.heights_script ? std::string(heights_file) : ""}};
  std::string filled;
  for (std::size_t start = page.find("{{"); start != std::string_view::npos; start = page.find("{{")) {
    const std::size_t end = page.find("}}", start);
    filled += page.substr(0, start);
    filled += values.at(page.substr(start + 2, end - start - 2));
    page.remove_prefix(end + 2);
  }
  return filled += page;
}

void write_manifest_script(SiteFiles& site, const Manifest& manifest) {
  const std::string json =
      to_json(manifest).dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
  site.put(std::string(manifest_script), bytes_of(fmt::format("window.tilewrightManifest = {};\n", json)));
}

void write_overlays(SiteFiles& site, const SiteOverlays& overlays) {
  std::string script = "window.tilewrightOverlays = [\n";
  for (const auto& [name, collection] : overlays) {
    site.put("overlays/" + name, bytes_of(collection));
    script += collection + ",\n";
  }
  site.put("viewer/overlays.js", bytes_of(script + "];\n"));
}

}  // namespace

void refuse_foreign_page(const SiteFiles& site) {
  const std::filesystem::path page = site.folder() / viewer_page;
  if (site.is_listed(std::string(viewer_page)) || status_of(page).value_or(FileStatus{}).size == 0) return;
  if (text_of(read_file_start(page, 1024)).find(our_mark) != std::string_view::npos) return;
  throw Error(page, "was not written by tilewright, and the viewer would replace it",
              "Move it away, or choose another folder for the site");
}

Viewer prepare_viewer(const ViewerSettings& settings, const std::optional<WorldMap>& map,
                      const WorldRect& bounds, Reporter& reporter) {
  const std::optional<Heights> heights =
      read_heights(settings.overlays.boundary.heights, extent_of(map), reporter);
  return {settings.title.value_or(title_of(map)), settings.attribution.value_or(""),
          make_site_overlays(settings.overlays, map, bounds, heights, reporter),
          heights ? std::optional(heights_script(*heights)) : std::nullopt};
}

void warn_of_dropped_overlays(const SiteFiles& earlier, const Viewer& viewer, Reporter& reporter) {
  std::string options;
  const auto check = [&](const std::string& file, bool is_kept, std::string_view option) {
    if (earlier.is_listed(file) && !is_kept)
      options += fmt::format("{}{}", options.empty() ? "" : ", ", option);
  };
  check("overlays/points.geojson", viewer.overlays.contains("points.geojson"), "--points");
  check("overlays/extra-1.geojson", viewer.overlays.contains("extra-1.geojson"), "--overlay");
  check(std::string(heights_file), viewer.heights_script.has_value(), "--heights");
  if (!options.empty())
    reporter.warn(
        fmt::format("the page loses what {} gave it before. Give the page's options on every run", options));
}

void write_viewer(SiteFiles& site, const Manifest& manifest, const Viewer& viewer) {
  write_manifest_script(site, manifest);
  write_overlays(site, viewer.overlays);
  if (viewer.heights_script) site.put(std::string(heights_file), bytes_of(*viewer.heights_script));
  for (const auto& [name, content] : viewer_assets()) {
    if (name == viewer_page) {
      site.put(std::string(name), bytes_of(filled_page(content, viewer)));
    } else {
      site.put(fmt::format("{}/{}", folder, name), bytes_of(content));
    }
  }
  for (const std::string& name : site.leftovers({std::string(folder), "overlays"})) site.remove(name);
}

void refresh_viewer(SiteFiles& site, const Manifest& manifest) {
  if (site.is_listed(std::string(manifest_script))) write_manifest_script(site, manifest);
}

}  // namespace tilewright

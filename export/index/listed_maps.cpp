#include "export/index/listed_maps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "export/index/link_back.hpp"
#include "export/viewer/viewer_files.hpp"

namespace tilewright {
namespace {

bool holds_site(const std::filesystem::path& folder) {
  // SITE.kept has copies of a site's files, and is no site.
  if (to_text(folder.filename()).starts_with('.') || folder.extension() == ".kept") return false;
  if (has_front_page(folder)) return false;
  if (status_of(folder / SiteFiles::list_name)) return true;
  return status_of(folder / manifest_name) && status_of(folder / "viewer/map.js");
}

}  // namespace

std::vector<std::string> site_folders_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  const std::error_code error = list_folder(folder, [&](const FolderEntry& entry) {
    if (entry.is_folder && holds_site(entry.path)) names.push_back(to_text(entry.path.filename()));
  });
  if (error) throw InputError(folder, cause_of(error), "Give the folder that holds your maps' folders");
  std::ranges::sort(names);
  return names;
}

std::vector<ListedMap> read_listed_maps(const std::filesystem::path& folder, Reporter& reporter) {
  std::vector<ListedMap> maps;
  for (const std::string& name : site_folders_in(folder)) {
    const std::filesystem::path site = folder / to_path(name);
    if (!status_of(site / viewer_page)) {
      reporter.warn(
          fmt::format("{} has no page, and is left out. `tilewright export site` writes one", to_text(site)));
      continue;
    }
    const std::string page = read_text_file(site / viewer_page);
    const std::string title = unescaped_html(trimmed(text_between(page, "<title>", "</title>")));
    const bool is_untitled = title.empty() || title == title_of(std::nullopt);
    maps.push_back({name, is_untitled ? name : title, description_in(page), read_manifest(site)});
  }
  std::ranges::stable_sort(maps, {}, [](const ListedMap& map) { return lower_case(map.title); });
  return maps;
}

}  // namespace tilewright

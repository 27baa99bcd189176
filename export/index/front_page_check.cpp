#include "export/index/front_page_check.hpp"

#include <algorithm>
#include <charconv>

#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "export/index/link_back.hpp"
#include "export/index/listed_maps.hpp"
#include "export/viewer/viewer_files.hpp"

namespace tilewright {
namespace {

std::string link_as_path(std::string_view link) {
  std::string path;
  for (std::size_t i = 0; i < link.size(); ++i) {
    unsigned char byte = 0;
    const bool is_escape = link[i] == '%' && i + 2 < link.size() &&
                           std::from_chars(&link[i + 1], &link[i + 2] + 1, byte, 16).ptr == &link[i + 2] + 1;
    path += is_escape ? static_cast<char>(byte) : link[i];
    if (is_escape) i += 2;
  }
  return path;
}

/// The front page's own files, and the pages that its cards lead to.
std::vector<std::string> files_of_front_page(const SiteFiles& files) {
  std::vector<std::string> names = files.listed();
  if (!has_front_page(files.folder())) return names;
  const std::string page = read_text_file(files.folder() / viewer_page);
  for (const std::string_view line : split(page, '\n')) {
    const std::string_view link = text_between(line, R"(<li><a href=")", "\"");
    if (link.ends_with(viewer_page) && link.find(':') == std::string_view::npos)
      names.push_back(link_as_path(link));
  }
  return names;
}

}  // namespace

bool is_folder_of_maps(const std::filesystem::path& folder) {
  if (!is_folder(folder) || status_of(folder / manifest_name)) return false;
  return has_front_page(folder) || !site_folders_in(folder).empty();
}

SiteCheck check_folder_of_maps(const std::filesystem::path& folder, const Run& run) {
  Journal no_journal;
  const SiteFiles files(folder, no_journal);
  SiteCheck check{.is_unfinished = files.is_unfinished()};
  for (const std::string& name : files_of_front_page(files)) {
    const std::optional<FileStatus> status = status_of(folder / to_path(name));
    if (!status) check.missing.push_back(name);
    if (status && status->size == 0) check.damaged[name] = "it is empty";
  }
  for (const std::string& name : site_folders_in(folder))
    check.add_inner(name + '/', check_site(folder / to_path(name), run));
  for_each_file(folder, [&](const std::string& name) { check.size.add_file(folder, name); });

  std::ranges::sort(check.missing);
  check.missing.erase(std::unique(check.missing.begin(), check.missing.end()), check.missing.end());
  std::ranges::sort(check.stray);
  return check;
}

}  // namespace tilewright

#include "export/index/front_page.hpp"

#include <fmt/format.h>

#include <cctype>

#include "core/embedded_file.hpp"
#include "core/io/file_reader.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "export/index/link_back.hpp"
#include "export/index/thumbnail.hpp"
#include "export/viewer/viewer_files.hpp"

namespace tilewright {

std::span<const EmbeddedFile> blank_front_page();

namespace {

/// Twice a card's size on the screen, for dense screens.
constexpr PixelSize card_picture_size{640, 640};

bool is_page_as_written(const SiteFiles& files) {
  return files.listed_content(std::string(viewer_page)) == digest_of_file(files.folder() / viewer_page);
}

void refuse_folder_in_use(const SiteFiles& files, const std::vector<std::string>& sites) {
  const std::filesystem::path page = files.folder() / viewer_page;
  if (status_of(files.folder() / manifest_name))
    throw Error(files.folder(), "is a map itself", "Give the folder that holds your maps' folders");
  if (std::ranges::find(sites, "viewer") != sites.end())
    throw Error(files.folder() / "viewer", "is a map, and the front page keeps its own files there",
                "Rename it");
  if (status_of(page).value_or(FileStatus{}).size == 0) return;
  if (!has_front_page(files.folder())) {
    throw Error(page, "was not written by tilewright, and the front page would replace it",
                "Move it away, or put the maps in another folder");
  }
  if (!files.is_unfinished() && !is_page_as_written(files)) {
    throw Error(page, "may have been changed since tilewright wrote it, and would be replaced",
                "Move it away. --css and --js make changes that last");
  }
}

std::string folder_as_link(std::string_view name) {
  std::string link;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        byte < 128 && (std::isalnum(byte) != 0 || letter == '-' || letter == '_' || letter == '.');
    link += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return link + '/' + std::string(viewer_page);
}

/// Such as "Arma Reforger · 12.8 × 12.8 km".
std::string facts_of(const Manifest& manifest) {
  const WorldRect ground = manifest.map ? manifest.map->extent.rect() : manifest.bounds;
  const double width = (ground.east - ground.west).value;
  const double height = (ground.north - ground.south).value;
  const std::string size = std::max(width, height) < 1000
                               ? fmt::format("{:.0f} × {:.0f} m", width, height)
                               : fmt::format("{:.1f} × {:.1f} km", width / 1000, height / 1000);
  return manifest.map && !manifest.map->game.empty() ? manifest.map->game + " · " + size : size;
}

std::string paragraph_of(const std::string& text) {
  return text.empty() ? "" : "<p>" + escaped_for_html(text) + "</p>";
}

std::string card_for(const ListedMap& map, const std::string& picture) {
  return fmt::format(R"(
      <li><a href="{}">
        <img src="{}" alt="" width="{}" height="{}">
        <h2>{}</h2>{}<small>{}</small>
      </a></li>)",
                     folder_as_link(map.folder), picture, card_picture_size.width, card_picture_size.height,
                     escaped_for_html(map.title), paragraph_of(map.description),
                     escaped_for_html(facts_of(map.manifest)));
}

std::string picture_of(const std::filesystem::path& folder, const ListedMap& map, PixelSize size) {
  Journal no_journal;
  return std::string(
      text_of(thumbnail_of(SiteFiles(folder / to_path(map.folder), no_journal), map.manifest, size)));
}

void warn_of_lost_options(const std::filesystem::path& folder, const FrontPageSettings& settings,
                          const Branding& branding, Reporter& reporter) {
  if (!has_front_page(folder)) return;
  const std::string page(text_of(read_file(folder / viewer_page, limits::text_file_bytes)));
  std::vector<std::string_view> lost = branding.options_lost_from(page);
  const std::string untitled = FrontPageSettings().title;
  if (settings.title == untitled && text_between(page, "<title>", "</title>") != untitled)
    lost.insert(lost.begin(), "--title");
  if (!lost.empty())
    reporter.warn(fmt::format("the front page loses what {} gave it before. Give its options on every run",
                              fmt::join(lost, ", ")));
}

PageFiles front_page_files(const std::filesystem::path& folder, const std::vector<ListedMap>& maps,
                           const FrontPageSettings& settings, const Run& run) {
  const Branding branding(settings.branding, run.reporter);
  warn_of_lost_options(folder, settings, branding, run.reporter);
  PageFiles files = branding.files();
  if (branding.site_url())
    files[std::string(Branding::preview_file)] = picture_of(folder, maps.front(), Branding::preview_size);

  std::vector<std::string> pictures(maps.size());
  parallel_for(maps.size(), run.jobs,
               [&](std::size_t i) { pictures[i] = picture_of(folder, maps[i], card_picture_size); });
  std::string cards;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    // Named by its content, so that no cache shows an old one.
    const std::string name =
        fmt::format("viewer/thumbnails/{}.jpg", to_text(digest_of(bytes_of(pictures[i]))));
    files[name] = std::move(pictures[i]);
    cards += card_for(maps[i], name);
  }
  files[std::string(viewer_page)] =
      filled_page(blank_front_page().front().content,
                  {{"title", escaped_for_html(settings.title)},
                   {"branding", branding.head(settings.title, true)},
                   {"logo", branding.logo_tag()},
                   {"description", paragraph_of(settings.branding.description.value_or(""))},
                   {"cards", cards}});
  return files;
}

void add_link_back(const std::filesystem::path& site, Reporter& reporter) {
  const std::string page(text_of(read_file(site / viewer_page, limits::text_file_bytes)));
  const std::string linked = with_link_back(page);
  if (linked == page && page.find("../index.html") != std::string::npos) return;
  const FolderLock lock = lock_folder(site);
  Journal no_journal;
  SiteFiles files(site, no_journal);
  // Writing the list would hide that a run was stopped.
  if (files.is_unfinished() || !is_page_as_written(files)) {
    reporter.warn(
        fmt::format("{} was edited or its build was stopped, so it is left alone, and links back only "
                    "after its next build",
                    to_text(site / viewer_page)));
    return;
  }
  files.put(std::string(viewer_page), bytes_of(linked));
  files.write_list();
}

}  // namespace

std::vector<ListedMap> write_front_page(const std::filesystem::path& folder,
                                        const FrontPageSettings& settings, const Run& run) {
  const std::vector<std::string> sites = site_folders_in(folder);
  const FolderLock lock = lock_folder(folder);
  Journal no_journal;
  SiteFiles files(folder, no_journal);
  refuse_folder_in_use(files, sites);
  std::vector<ListedMap> maps = read_listed_maps(folder, run.reporter);
  if (maps.empty())
    throw Error(folder, "has no map in its folders", "Build each map into a folder of its own inside it");
  const PageFiles made = front_page_files(folder, maps, settings, run);

  files.report_to(run.reporter);
  for (const auto& [name, content] : made) files.put(name, bytes_of(content));
  for (const std::string& name : files.leftovers({"viewer"})) files.remove(name);
  files.write_list();
  for (const ListedMap& map : maps) add_link_back(folder / to_path(map.folder), run.reporter);
  return maps;
}

}  // namespace tilewright

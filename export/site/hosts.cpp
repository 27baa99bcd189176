#include "export/site/hosts.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/embedded_file.hpp"
#include "core/io/platform.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"

namespace tilewright {

std::span<const EmbeddedFile> built_in_hosts();

namespace {

std::string remedy_for_many_files(const Host& host) {
  return fmt::format(
      "Leave out open sea with --skip-sea, or pack the tiles with `export site --archive`{}",
      host.ignores_ranges ? " and use a host that takes Range requests, such as github-pages-actions" : "");
}

}  // namespace

std::vector<Host> known_hosts() {
  std::vector<Host> hosts;
  for (const Json& entry : Json::parse(built_in_hosts().front().content)) {
    const auto limit = [&](const char* name) {
      return entry.contains(name) ? std::optional(entry[name].get<std::uint64_t>()) : std::nullopt;
    };
    hosts.push_back({entry["name"], entry["title"], limit("files"), limit("file_bytes"), limit("site_bytes"),
                     entry.value("ignores_ranges", false), limit("files_by_default"),
                     entry.value("setting_for_more", "")});
  }
  return hosts;
}

void SiteSize::add_file(const std::filesystem::path& folder, const std::string& name) {
  const std::uint64_t size = status_of(folder / to_path(name)).value_or(FileStatus{}).size;
  ++files;
  bytes += size;
  if (std::tie(size, name) > std::tie(largest_bytes, largest))
    std::tie(largest_bytes, largest) = std::tie(size, name);
}

std::vector<HostFault> check_against(const Host& host, const SiteSize& site) {
  constexpr std::string_view shrink =
      "with --skip-sea, --format webp, a lower --quality or a smaller --tile-size";
  std::vector<HostFault> faults;
  if (host.files && site.files > *host.files) {
    faults.push_back({fmt::format("the site has {}, and {} allows {}", counted(site.files, "file"), host.name,
                                  counted(*host.files, "file")),
                      remedy_for_many_files(host)});
  }
  if (host.site_bytes && site.bytes > *host.site_bytes) {
    faults.push_back({fmt::format("the site is {}, and {} allows {}", describe_bytes(site.bytes), host.name,
                                  describe_bytes(*host.site_bytes)),
                      fmt::format("Shrink it {}", shrink)});
  }
  if (host.file_bytes && site.largest_bytes > *host.file_bytes) {
    faults.push_back(
        {fmt::format("{} is {}, and {} allows {} a file", site.largest, describe_bytes(site.largest_bytes),
                     host.name, describe_bytes(*host.file_bytes)),
         site.is_archived ? "Publish loose tiles, without --archive, or use a host without this limit, such "
                            "as github-pages-actions"
                          : "Move that file out of the site, or make it smaller"});
  }
  if (site.is_archived && host.ignores_ranges) {
    faults.push_back(
        {fmt::format("the site is an archive, and {} ignores the Range requests that read one", host.name),
         "Publish loose tiles, without --archive, or use a host such as github-pages-actions or "
         "cloudflare-r2"});
  }
  return faults;
}

std::optional<std::string> setting_needed_at(const Host& host, const SiteSize& site) {
  if (!host.files_by_default || site.files <= *host.files_by_default) return std::nullopt;
  return fmt::format("{} takes more than {} only if you set {} for the project", host.name,
                     counted(*host.files_by_default, "file"), host.setting_for_more);
}

}  // namespace tilewright

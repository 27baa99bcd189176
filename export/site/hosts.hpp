#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tilewright {

/// A static host's limits, from export/site/hosts.json.
struct Host {
  std::string name;
  std::string title;
  std::optional<std::uint64_t> files;
  std::optional<std::uint64_t> file_bytes;
  std::optional<std::uint64_t> site_bytes;
  bool ignores_ranges = false;
  /// A lower limit than `files`, which holds until the user sets `setting_for_more` at the host.
  std::optional<std::uint64_t> files_by_default;
  std::string setting_for_more;
};

std::vector<Host> known_hosts();

/// The size of everything in a site that would be uploaded.
struct SiteSize {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::string largest;
  std::uint64_t largest_bytes = 0;
  bool is_archived = false;

  void add_file(const std::filesystem::path& folder, const std::string& name);
};

struct HostFault {
  std::string cause;
  std::string remedy;
};

std::vector<HostFault> check_against(const Host& host, const SiteSize& site);

/// What the user must set at the host before it takes this site, if anything.
std::optional<std::string> setting_needed_at(const Host& host, const SiteSize& site);

}  // namespace tilewright

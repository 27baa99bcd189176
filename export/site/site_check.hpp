#pragma once

#include <map>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "export/site/hosts.hpp"

namespace tilewright {

/// What `check site` found. Its paths are sorted, and relative to the site's folder.
struct SiteCheck {
  std::size_t tiles = 0;
  SiteSize size;
  std::vector<std::string> missing;
  std::map<std::string, std::string> damaged;  ///< Each damaged file, with the cause.
  std::vector<std::string> stray;              ///< Files among the tiles that the manifest does not list.
  bool is_unfinished = false;

  [[nodiscard]] bool is_valid() const {
    return missing.empty() && damaged.empty() && stray.empty() && !is_unfinished;
  }

  /// Adds what was found in an inner folder, whose path and a slash are `prefix`. The counts in `size` stay,
  /// since they include inner folders already.
  void add_inner(const std::string& prefix, const SiteCheck& inner);
};

/// Compares a site and each of its layers with their manifests and their lists of files. The page and the
/// overlays may have been edited.
SiteCheck check_site(const std::filesystem::path& folder, const Run& run);

}  // namespace tilewright

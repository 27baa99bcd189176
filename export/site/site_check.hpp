#pragma once

#include <map>

#include "core/error.hpp"
#include "core/reporter.hpp"
#include "export/site/hosts.hpp"

namespace tilewright {

/// Paths are from the site's folder, and sorted.
struct SiteCheck {
  std::size_t tiles = 0;
  SiteSize size;
  std::vector<std::string> missing;
  std::map<std::string, std::string> damaged;  ///< With the cause.
  std::vector<std::string> unlisted;           ///< Among the tiles, and not in the manifest.
  bool is_unfinished = false;

  [[nodiscard]] bool is_valid() const {
    return missing.empty() && damaged.empty() && unlisted.empty() && !is_unfinished;
  }
};

/// Compares a site with its manifest and its list of files. The page and the overlays may have been edited.
SiteCheck check_site(const std::filesystem::path& folder, const Run& run);

}  // namespace tilewright

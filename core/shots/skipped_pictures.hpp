#pragma once

#include <string>
#include <vector>

namespace tilewright {

/// Pictures that a run does not use, all for one reason.
struct SkippedPictures {
  std::string reason;  ///< Completes "3 pictures ...", as "off the map" does.
  std::string remedy;  ///< What the user can do to have them used.
  std::vector<std::string> files;
};

/// The count, the reason, the first few files and the remedy, as one clause.
std::string to_text(const SkippedPictures& skipped);

}  // namespace tilewright

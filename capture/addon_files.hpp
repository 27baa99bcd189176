#pragma once

#include <filesystem>

namespace tilewright {

/// Writes the Workbench addon into `folder`, and returns its project file. An earlier copy's scripts are
/// replaced, and its project file, which the user may have edited, is kept. Throws Error for another addon's
/// folder.
std::filesystem::path write_addon(const std::filesystem::path& folder);

}  // namespace tilewright

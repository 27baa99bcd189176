#pragma once

#include <filesystem>

namespace tilewright {

/// Copies `folder / name` to the same name under FOLDER.kept, safely to disk, and returns the copy's path. A
/// name that holds other content gets a number, so no earlier copy is lost. Throws Error.
std::filesystem::path keep_copy_beside(const std::filesystem::path& folder,
                                       const std::filesystem::path& name);

}  // namespace tilewright

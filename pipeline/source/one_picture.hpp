#pragma once

#include "pipeline/folders/work_folder.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

/// One large picture of the whole map.
struct OnePicture : SourceBase {};

OnePicture open_one_picture(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work,
                            Reporter& reporter);

}  // namespace tilewright

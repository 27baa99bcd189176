#pragma once

#include "pipeline/source/source_base.hpp"
#include "pipeline/work_folder.hpp"

namespace tilewright {

/// One large picture of the whole map.
struct OnePicture : SourceBase {};

OnePicture open_one_picture(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work,
                            Reporter& reporter);

}  // namespace tilewright

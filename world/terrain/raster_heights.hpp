#pragma once

#include "core/image/formats/picture_type.hpp"
#include "world/terrain/heights.hpp"

// Files of heights that are pictures or bare samples. These throw FormatError, or UsageError if a file needs
// `extent` and there is none.
namespace tilewright {

/// Reads a PNG or a TIFF of heights.
Heights read_height_picture(const std::filesystem::path& path, PictureType type,
                            const std::optional<Extent>& extent, Reporter& reporter);

/// Reads unsigned 16-bit samples, low byte first, with no header.
Heights read_raw_heights(const std::filesystem::path& path, const std::optional<Extent>& extent,
                         Reporter& reporter);

}  // namespace tilewright

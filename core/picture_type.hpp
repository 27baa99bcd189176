#pragma once

#include <string_view>

#include "core/bytes.hpp"

namespace tilewright {

enum class PictureType { png, jpeg, webp, tiff, avif, bmp, tga };

/// Whether a picture's alpha channel is kept. A screenshot's means nothing, and is often zero.
enum class Alpha { ignore, keep };

/// From the signature. TGA has none, so for TGA alone the file's name counts. Throws FormatError.
PictureType type_of_picture(ByteView start, std::string_view file_name);

/// For an extension without its dot, in any letter case.
bool is_picture_extension(std::string_view extension);

/// stb_image reads these, and only whole.
inline bool is_for_stb(PictureType type) { return type == PictureType::bmp || type == PictureType::tga; }

}  // namespace tilewright

#pragma once

#include <optional>
#include <string_view>

#include "core/bytes.hpp"

namespace tilewright {

enum class PictureType { png, jpeg, webp, tiff, avif, bmp, tga };

/// Whether a picture's alpha channel is kept. A screenshot's means nothing, and is often zero.
enum class Alpha { ignore, keep };

/// From the signature. TGA has none, so for TGA alone the file's name counts. Throws FormatError, which
/// names the format if it is a known one that we do not read.
PictureType type_of_picture(ByteView start, std::string_view file_name);

/// Nothing for a TGA, or for what is no picture of ours.
std::optional<PictureType> type_in_signature(ByteView start);
/// "a GIF", for the signature of a well-known format that we do not read.
std::optional<std::string_view> foreign_format_of(ByteView start);

/// For an extension without its dot, in any letter case.
bool is_picture_extension(std::string_view extension);

/// stb_image reads these, and only whole.
inline bool is_for_stb(PictureType type) { return type == PictureType::bmp || type == PictureType::tga; }

}  // namespace tilewright

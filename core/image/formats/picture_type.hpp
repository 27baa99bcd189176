#pragma once

#include <optional>
#include <string_view>

#include "core/bytes.hpp"

namespace tilewright {

enum class PictureType { png, jpeg, webp, tiff, avif, bmp, tga };

/// Whether a picture's alpha channel is kept. A screenshot's means nothing, and is often zero.
enum class Alpha { ignore, keep };

/// Detects the type from the file's signature. TGA has none, so it is known by the file's name. Throws
/// FormatError, which names the format if it is a well-known one that is not supported.
PictureType type_of_picture(ByteView start, std::string_view file_name);

/// The type that the signature shows, or nullopt for a TGA and for any unsupported format.
std::optional<PictureType> type_in_signature(ByteView start);
/// The name of a well-known but unsupported format, such as "a GIF", from its signature.
std::optional<std::string_view> foreign_format_of(ByteView start);

/// Whether a supported type has this extension, which is given without its dot and in any letter case.
bool is_picture_extension(std::string_view extension);

/// Whether stb_image decodes this type. It can only decode a whole picture.
inline bool is_for_stb(PictureType type) { return type == PictureType::bmp || type == PictureType::tga; }

}  // namespace tilewright

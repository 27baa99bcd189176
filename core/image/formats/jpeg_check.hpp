#pragma once

#include "core/image/formats/file_parts.hpp"

// What libjpeg knows of a file and libvips does not hand on. These throw FormatError.
namespace tilewright {

/// Decodes the whole file, and throws unless each warning is of a kind that leaves the pixels alone.
void require_valid_jpeg(const FileParts& file);

/// Whether browsers agree on it: grey or RGB, with Huffman codes. Reads only the header.
bool is_jpeg_for_browsers(const FileParts& file);

}  // namespace tilewright

#pragma once

#include "core/image/formats/file_parts.hpp"

// Asks libjpeg what libvips does not report about a JPEG. Both functions throw FormatError.
namespace tilewright {

/// Decodes the whole file, and throws unless each warning is of a kind that leaves the pixels alone.
void require_valid_jpeg(const FileParts& file);

/// Whether every browser shows the file alike: it is grey or RGB, with Huffman codes. Reads only the header.
bool is_jpeg_for_browsers(const FileParts& file);

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <string>

#include "core/bytes.hpp"
#include "core/limits.hpp"

namespace tilewright {

/// Reads a text file as UTF-8. The file may be UTF-8 or UTF-16, with or without a byte order mark, or
/// Windows-1252. A gzipped file is unpacked, up to `most_bytes`. Throws InputError. For text to which
/// --encoding applies, see users_text.hpp.
std::string read_text_file(const std::filesystem::path& path,
                           std::uint64_t most_bytes = limits::text_file_bytes);
std::string decode_text(ByteView bytes);

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/bytes.hpp"
#include "core/digest.hpp"

// core/io/ is the only code that touches the disk. Start here for reading, and at file_writer.hpp for
// writing. The functions of this header throw InputError.
namespace tilewright {

/// Refuses a file of more than `most_bytes` without reading it.
Bytes read_file(const std::filesystem::path& path, std::uint64_t most_bytes);

/// Reads `count` bytes from `offset`, or fewer if the file ends first.
Bytes read_file_part(const std::filesystem::path& path, std::uint64_t offset, std::size_t count);
inline Bytes read_file_start(const std::filesystem::path& path, std::size_t count) {
  return read_file_part(path, 0, count);
}

/// Hashes a file piece by piece, so the file may have any size.
Digest digest_of_file(const std::filesystem::path& path);

/// Calls `visit` with the path, relative to `folder`, of each file at any depth. Links are followed, and
/// hidden folders are skipped.
void for_each_file(const std::filesystem::path& folder, const std::function<void(const std::string&)>& visit);

}  // namespace tilewright

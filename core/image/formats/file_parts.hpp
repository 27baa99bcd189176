#pragma once

#include <filesystem>
#include <optional>

#include "core/bytes.hpp"

namespace tilewright {

/// Random access to a file, whether it is in memory or is too large for that.
class FileParts {
 public:
  /// For a file in memory. `whole` must outlive this object.
  explicit FileParts(ByteView whole) : whole_(whole), size_(whole.size()) {}
  /// For a file on disk. Reads its start, which holds most headers. Throws InputError.
  explicit FileParts(std::filesystem::path path);

  /// The file's path, or nullopt for a file in memory.
  [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }
  /// The first few kilobytes, or all of a file in memory.
  [[nodiscard]] ByteView start() const { return path_ ? start_ : whole_; }
  /// Reads `count` bytes, or fewer if the file ends first.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t count) const;

 private:
  std::optional<std::filesystem::path> path_;
  Bytes start_;
  ByteView whole_;
  std::uint64_t size_;
};

/// Reads an unsigned little-endian number of up to eight bytes.
inline std::uint64_t little_endian(ByteView bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i > 0; --i) number = number << 8 | bytes[i - 1];
  return number;
}

}  // namespace tilewright

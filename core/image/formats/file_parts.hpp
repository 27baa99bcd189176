#pragma once

#include <filesystem>
#include <optional>

#include "core/bytes.hpp"

namespace tilewright {

/// Any part of a file, whether it is in memory or is too large for that.
class FileParts {
 public:
  /// `whole` must outlive it.
  explicit FileParts(ByteView whole) : whole_(whole), size_(whole.size()) {}
  /// Reads the file's start, which has most headers. Throws InputError.
  explicit FileParts(std::filesystem::path path);

  /// Nothing for a file in memory.
  [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }
  /// The first few kilobytes, or all of a file in memory.
  [[nodiscard]] ByteView start() const { return path_ ? start_ : whole_; }
  /// `count` bytes, or fewer if the file ends first.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t count) const;

 private:
  std::optional<std::filesystem::path> path_;
  Bytes start_;
  ByteView whole_;
  std::uint64_t size_;
};

/// The unsigned number in up to eight bytes, lowest first.
inline std::uint64_t little_endian(ByteView bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i > 0; --i) number = number << 8 | bytes[i - 1];
  return number;
}

}  // namespace tilewright

#include "core/image/formats/file_parts.hpp"

#include <algorithm>

#include "core/io/file_reader.hpp"
#include "core/io/platform.hpp"

namespace tilewright {

FileParts::FileParts(std::filesystem::path path)
    : path_(std::move(path)),
      start_(read_file_start(*path_, 4096)),
      size_(status_of(*path_).value_or(FileStatus{}).size) {}

Bytes FileParts::read(std::uint64_t offset, std::size_t count) const {
  if (offset >= size_) return {};
  count = std::min<std::uint64_t>(count, size_ - offset);
  if (path_ && offset + count > start_.size()) return read_file_part(*path_, offset, count);
  Bytes part;
  append(part, start().subspan(offset, count));
  return part;
}

}  // namespace tilewright

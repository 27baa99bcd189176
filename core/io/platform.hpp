#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "core/digest.hpp"

// The file operations that the standard library lacks. Each operating system has its own source file.
namespace tilewright {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// Like fopen, for any Unicode path. On failure it returns null and sets errno.
FileHandle open_file(const std::filesystem::path& path, const char* mode);

/// Like fseek, past 2 GB too. On failure it returns false and sets errno.
bool seek_to(std::FILE* file, std::uint64_t offset);

struct FileStatus {
  std::uint64_t size = 0;
  std::chrono::system_clock::time_point modified;
  /// The stamp changes whenever the content may have. Its only use is to avoid reading the file again.
  Digest stamp;
};

/// A file's size, date and stamp, or nullopt unless `path` leads to a regular file.
std::optional<FileStatus> status_of(const std::filesystem::path& path);

/// Asks the system to fetch a file into its cache, and does not wait. Some systems ignore it.
void read_ahead(const std::filesystem::path& path);

/// Waits until a file, or the entries of a folder, would survive a power cut. On failure it returns false and
/// sets errno.
bool sync_to_disk(const std::filesystem::path& path);

/// Whether some program has the file open for writing, where the system can tell.
bool is_open_for_writing(const std::filesystem::path& path);

bool is_terminal(std::FILE* stream);

/// Keeps other runs out of an existing folder. The system releases it however the process ends.
class FolderLock {
 public:
  enum class Kind { exclusive, shared };

  /// Takes the lock, or returns nullopt if another run holds it. Two shared locks do not conflict.
  static std::optional<FolderLock> try_take(const std::filesystem::path& folder, Kind kind);

 private:
  explicit FolderLock(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}
  std::shared_ptr<void> handle_;
};

/// Settings for the whole process, made once at its start.
void prepare_process();

}  // namespace tilewright

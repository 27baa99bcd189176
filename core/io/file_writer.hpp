#pragma once

#include <filesystem>
#include <string_view>

#include "core/bytes.hpp"
#include "core/io/platform.hpp"

// The one module that changes the disk. A failure throws Error, and leaves the file as it was.
namespace tilewright {

/// The suffix that a file's name carries until the file is completely written.
constexpr std::string_view temporary_suffix = ".tilewright-tmp";

/// Makes a folder and its parents. Returns whether the folder is new.
bool make_folder(const std::filesystem::path& folder);

/// Writes under a temporary name, checks the close, and renames. Missing folders are made.
void write_file(const std::filesystem::path& path, ByteView content);

/// Like write_file, except that a file which already has this content keeps its date.
void update_file(const std::filesystem::path& path, ByteView content);

/// Waits until `file`, and each folder from it up to `root`, would survive a power cut.
void make_durable(const std::filesystem::path& root, const std::filesystem::path& file);

/// Renames within one file system. Missing folders are made.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes a file. A file that is already gone is no error.
void remove_file(const std::filesystem::path& path);

enum class Removal { done, changed, held_open };

/// Removes a user's file, unless it no longer has this stamp or Windows reports another program as using it.
Removal remove_unless_changed(const std::filesystem::path& path, Digest stamp);

/// Removes `root / relative`, and then those of its folders below `root` that are left empty.
void remove_file_and_empty_folders(const std::filesystem::path& root, const std::filesystem::path& relative);

/// Locks a folder, which is made if need be. Throws Error if another run is using it.
FolderLock lock_folder(const std::filesystem::path& folder,
                       FolderLock::Kind kind = FolderLock::Kind::exclusive);

/// A file that is too large to hold, or that a library writes. It has a temporary name until `finish`, and is
/// removed if that is never called.
class StagedFile {
 public:
  explicit StagedFile(std::filesystem::path path);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void append(ByteView content);
  /// Appends another file piece by piece, so that one may have any size. Throws InputError if it cannot be
  /// read.
  void append_file(const std::filesystem::path& other);
  /// The temporary path, for a library that writes the file instead of `append`. Its folder exists and the
  /// file does not.
  [[nodiscard]] const std::filesystem::path& path_to_write();
  void finish();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  FileHandle file_;
  bool is_finished_ = false;
};

/// A file that only grows. A kill can cut its last line short, so its reader must allow for that.
class AppendedFile {
 public:
  explicit AppendedFile(std::filesystem::path path) : path_(std::move(path)) {}

  /// Adds text, which has reached the operating system when this returns. The first call opens or makes the
  /// file.
  void append(std::string_view text);
  void close() { file_.reset(); }

 private:
  std::filesystem::path path_;
  FileHandle file_;
};

}  // namespace tilewright

#include "core/io/file_writer.hpp"

#include <algorithm>
#include <cerrno>

#include "core/error.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

std::error_code last_failure() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(const fs::path& path, const std::string& action, std::error_code reason) {
  throw Error(path, "cannot be " + action + ": " + cause_of(reason),
              remedy_for(reason) + ", then run the command again");
}

FileHandle open_for_writing(const fs::path& path, const char* mode) {
  FileHandle file = open_file(path, mode);
  if (file || errno != ENOENT) return file;
  make_folder(path.parent_path());
  return open_file(path, mode);
}

bool write_all(std::FILE* file, ByteView content) {
  return content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size();
}

/// The temporary name for a file. A device or a pipe, such as /dev/null, must not be replaced by a rename.
fs::path temporary_for(const fs::path& path) {
  return is_device(path) ? path : fs::path(path).concat(temporary_suffix);
}

}  // namespace

bool make_folder(const fs::path& folder) {
  refuse_device_as_folder(folder);
  std::error_code failure;
  const bool is_new = create_folders(folder, failure);
  if (failure) fail(folder, "made a folder", failure);
  return is_new;
}

void write_file(const fs::path& path, ByteView content) {
  StagedFile file(path);
  file.append(content);
  file.finish();
}

void update_file(const fs::path& path, ByteView content) {
  const std::optional<FileStatus> status = status_of(path);
  if (status && status->size == content.size() &&
      text_of(read_file_start(path, content.size())) == text_of(content)) {
    remove_file(
        fs::path(path).concat(temporary_suffix));  // A killed run may have been writing other content.
  } else {
    write_file(path, content);
  }
}

void make_durable(const fs::path& root, const fs::path& file) {
  if (!sync_to_disk(root / file)) fail(root / file, "synced to disk", last_failure());
  for (fs::path inner = file; !inner.empty();) {
    inner = inner.parent_path();
    if (!sync_to_disk(root / inner)) fail(root / inner, "synced to disk", last_failure());
  }
}

void move_file(const fs::path& from, const fs::path& to) {
  make_folder(to.parent_path());
  if (const std::error_code failure = rename_file(from, to)) fail(from, "moved", failure);
}

void remove_file(const fs::path& path) {
  if (const std::error_code failure = remove_entry(path)) fail(path, "removed", failure);
}

Removal remove_unless_changed(const fs::path& path, Digest stamp) {
  std::error_code failure;
  if (remove_stamped_file(path, stamp, failure)) return Removal::done;
  if (failure == std::errc::device_or_resource_busy) return Removal::held_open;
  if (failure) fail(path, "removed", failure);
  return Removal::changed;
}

void remove_file_and_empty_folders(const fs::path& root, const fs::path& relative) {
  remove_file(root / relative);
  std::error_code not_empty;
  for (fs::path folder = relative.parent_path(); !folder.empty() && !not_empty;
       folder = folder.parent_path()) {
    std::error_code missing;
    if (type_of(root / folder, Links::kept, missing) == fs::file_type::directory)
      not_empty = remove_entry(root / folder);
  }
}

FolderLock lock_folder(const fs::path& folder, FolderLock::Kind kind) {
  make_folder(folder);
  std::optional<FolderLock> lock = FolderLock::try_take(folder, kind);
  if (!lock) throw Error(folder, "is in use by another run of tilewright", "Wait for that one to end");
  return *std::move(lock);
}

StagedFile::StagedFile(fs::path path) : path_(std::move(path)), temporary_(temporary_for(path_)) {}

StagedFile::~StagedFile() {
  file_.reset();
  if (!is_finished_ && temporary_ != path_) remove_entry(temporary_);
}

void StagedFile::append(ByteView content) {
  if (!file_) file_ = open_for_writing(temporary_, "wb");
  if (!file_ || !write_all(file_.get(), content)) fail(path_, "written", last_failure());
}

void StagedFile::append_file(const fs::path& other) {
  constexpr std::size_t piece = std::size_t{1} << 22;
  const std::uint64_t size = status_of(other).value_or(FileStatus{}).size;
  for (std::uint64_t done = 0; done <= size; done += piece) append(read_file_part(other, done, piece));
}

const fs::path& StagedFile::path_to_write() {
  if (temporary_ == path_) return path_;
  if (path_.has_parent_path()) make_folder(path_.parent_path());
  remove_file(temporary_);
  return temporary_;
}

void StagedFile::finish() {
  if (file_ && std::fclose(file_.release()) != 0) fail(path_, "written", last_failure());
  const std::error_code failure = temporary_ != path_ ? rename_file(temporary_, path_) : std::error_code{};
  if (failure) fail(path_, "written", failure);
  is_finished_ = true;
}

void AppendedFile::append(std::string_view text) {
  if (!file_) file_ = open_for_writing(path_, "ab");
  if (!file_ || !write_all(file_.get(), bytes_of(text)) || std::fflush(file_.get()) != 0) {
    fail(path_, "written", last_failure());
  }
}

}  // namespace tilewright

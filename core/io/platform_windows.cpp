#ifdef _WIN32

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <cstring>

#include "core/io/platform.hpp"

namespace tilewright {
namespace {

/// Opens a file or a folder. On failure it returns null, with the reason in GetLastError.
std::shared_ptr<void> open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing,
                                  DWORD creation = OPEN_EXISTING, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  HANDLE handle = CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return nullptr;
  return {handle, CloseHandle};
}

}  // namespace

FileHandle open_file(const std::filesystem::path& path, const char* mode) {
  return FileHandle(_wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str()));
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

std::optional<FileStatus> status_of(const std::filesystem::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data) == 0 ||
      (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return std::nullopt;
  }
  const auto join = [](DWORD high, DWORD low) { return (std::int64_t{high} << 32) | low; };
  const std::int64_t size = join(data.nFileSizeHigh, data.nFileSizeLow);
  const std::int64_t written = join(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime);
  constexpr std::int64_t ticks_from_1601_to_1970 = 116'444'736'000'000'000;
  const std::chrono::microseconds modified((written - ticks_from_1601_to_1970) / 10);
  return FileStatus{static_cast<std::uint64_t>(size), std::chrono::system_clock::time_point(modified),
                    key_of(size, written, data.ftCreationTime.dwLowDateTime)};
}

void read_ahead(const std::filesystem::path& /*path*/) {}  // Windows has no such request.

bool sync_to_disk(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) return true;  // NTFS journals its folders.
  const auto file = open_handle(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE);
  errno = EIO;
  return file && FlushFileBuffers(file.get()) != 0;
}

bool is_open_for_writing(const std::filesystem::path& path) {
  return !open_handle(path, GENERIC_READ, FILE_SHARE_READ) && GetLastError() == ERROR_SHARING_VIOLATION;
}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

std::optional<FolderLock> FolderLock::try_take(const std::filesystem::path& folder, Kind kind) {
  const DWORD sharing = kind == Kind::shared ? FILE_SHARE_WRITE | FILE_SHARE_DELETE : 0;
  auto file = open_handle(folder / ".tilewright-lock", GENERIC_WRITE, sharing, OPEN_ALWAYS,
                          FILE_FLAG_DELETE_ON_CLOSE);
  if (!file && GetLastError() == ERROR_SHARING_VIOLATION) return std::nullopt;
  return FolderLock(std::move(file));
}

void prepare_process() { SetConsoleOutputCP(CP_UTF8); }

}  // namespace tilewright

#endif

#include "core/io/platform.hpp"
#include "core/io/windows/win32.hpp"
#include "core/text/text.hpp"
#include "core/text/text_encoding.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Symbolic links and junctions stand for another name. OneDrive's files are reparse points too, but do not.
bool is_link_tag(DWORD attributes, DWORD tag) {
  return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(tag) != 0;
}

/// The system's own name for an open file or folder, or none on a drive that cannot tell.
std::wstring final_name(HANDLE entry) {
  return win32::text_from(
      [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(entry, buffer, size, 0); });
}

bool is_name_taken(const std::wstring& name) {
  const win32::Handle other(OpenMutexW(SYNCHRONIZE, FALSE, name.c_str()));
  return other || GetLastError() == ERROR_ACCESS_DENIED;
}

}  // namespace

fs::file_type type_of(const fs::path& path, Links links, std::error_code& failure) {
  failure.clear();
  if (is_device(path)) return fs::file_type::character;
  const win32::Handle entry =
      win32::open(path, 0, OPEN_EXISTING, links == Links::kept ? FILE_FLAG_OPEN_REPARSE_POINT : 0);
  FILE_BASIC_INFO facts{};
  if (!entry || GetFileInformationByHandleEx(entry.get(), FileBasicInfo, &facts, sizeof facts) == 0) {
    const std::error_code reason = win32::last_failure();
    if (reason == std::errc::no_such_file_or_directory || reason == std::errc::not_a_directory ||
        reason == std::errc::invalid_argument)
      return fs::file_type::not_found;
    failure = reason;
    return fs::file_type::none;
  }
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if ((facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && links == Links::kept &&
      GetFileInformationByHandleEx(entry.get(), FileAttributeTagInfo, &tag, sizeof tag) != 0 &&
      is_link_tag(tag.FileAttributes, tag.ReparseTag))
    return fs::file_type::symlink;
  return (facts.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? fs::file_type::directory
                                                                : fs::file_type::regular;
}

std::error_code list_folder(const fs::path& folder, const std::function<void(const FolderEntry&)>& visit) {
  std::wstring pattern = win32::long_name(folder);
  if (pattern.empty()) return std::make_error_code(std::errc::no_such_file_or_directory);
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW found{};
  HANDLE first = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr,
                                  FIND_FIRST_EX_LARGE_FETCH);
  // An empty drive has not even the entry for itself.
  if (first == INVALID_HANDLE_VALUE)
    return GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code{} : win32::last_failure();
  const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
  do {
    const std::wstring_view name = found.cFileName;
    if (name == L"." || name == L"..") continue;
    visit({folder / name, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
           is_link_tag(found.dwFileAttributes, found.dwReserved0)});
  } while (FindNextFileW(first, &found) != 0);
  return GetLastError() == ERROR_NO_MORE_FILES ? std::error_code{} : win32::last_failure();
}

bool create_folders(const fs::path& folder, std::error_code& failure) {
  const fs::file_type type = type_of(folder, Links::followed, failure);
  if (type != fs::file_type::not_found) {
    if (!failure && type != fs::file_type::directory)
      failure = std::make_error_code(std::errc::not_a_directory);
    return false;
  }
  const fs::path whole = absolute_path(folder);
  if (whole.has_relative_path()) create_folders(whole.parent_path(), failure);
  if (failure) return false;
  const std::wstring name = win32::long_name(whole);
  // Another thread or shard may have made it meanwhile.
  bool is_new = false;
  failure = win32::patiently(win32::Denial::is_final, [&] {
    is_new = CreateDirectoryW(name.c_str(), nullptr) != 0;
    return is_new || GetLastError() == ERROR_ALREADY_EXISTS;
  });
  return is_new;
}

fs::path absolute_path(const fs::path& path) {
  return win32::path_from_long_name(win32::long_name(path.empty() ? "." : path));
}

std::optional<fs::path> resolve_links(const fs::path& path) {
  const win32::Handle entry = win32::open(path, 0);
  if (!entry) return std::nullopt;
  const std::wstring name = final_name(entry.get());
  return name.empty() ? absolute_path(path) : win32::path_from_long_name(name);
}

fs::path program_file() {
  constexpr DWORD longest = 32'768;
  std::wstring name(longest, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest));
  return win32::path_from_long_name(name);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  const win32::Handle first = win32::open(a, 0);
  const win32::Handle second = win32::open(b, 0);
  if (!first || !second) return false;
  const auto id_of = [](HANDLE entry) {
    BY_HANDLE_FILE_INFORMATION facts{};
    GetFileInformationByHandle(entry, &facts);
    return std::pair(facts.dwVolumeSerialNumber,
                     std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow);
  };
  // Some network and cloud drives give every file the number 0.
  const auto id = id_of(first.get());
  return id.second != 0 ? id == id_of(second.get()) : resolve_links(a) == resolve_links(b);
}

std::optional<std::uint64_t> free_bytes_in(const fs::path& folder) {
  ULARGE_INTEGER free{};
  if (GetDiskFreeSpaceExW(win32::long_name(folder / "").c_str(), &free, nullptr, nullptr) == 0)
    return std::nullopt;
  return free.QuadPart;
}

// The lock is the name of a kernel object, which lasts as long as some process holds it. A file in the folder
// would be uploaded or synced, and its deletion would race with the next run.
std::optional<FolderLock> FolderLock::try_take(const fs::path& folder, Kind kind) {
  const std::string key = to_text(key_of(folded_case(to_text(resolve_links(folder).value_or(folder)))));
  const std::wstring stem = LR"(Global\tilewright-)" + std::wstring(key.begin(), key.end());
  const std::wstring exclusive = stem + L"-exclusive";
  const std::wstring shared = stem + L"-shared";
  const bool is_shared = kind == Kind::shared;
  const std::wstring& own = is_shared ? shared : exclusive;
  win32::Handle held(CreateMutexW(nullptr, FALSE, own.c_str()));
  // Each side takes its own name before it looks for the other's, so two runs cannot both miss each other.
  if (!held || (!is_shared && GetLastError() == ERROR_ALREADY_EXISTS) ||
      is_name_taken(is_shared ? exclusive : shared))
    return std::nullopt;
  return FolderLock(std::move(held));
}

}  // namespace tilewright

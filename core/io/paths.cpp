#include "core/io/paths.hpp"

#include <glib.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "core/text/text_encoding.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

fs::file_type known_type_of(const fs::path& path, Links links) {
  std::error_code failure;
  const fs::file_type type = type_of(path, links, failure);
  if (failure) throw InputError(path, cause_of(failure), remedy_for(failure));
  return type;
}

/// `whole` is absolute. Its parents must not be made so again, since Windows would make that of a device such
/// as CON longer, and this would never end.
fs::path with_links_resolved(const fs::path& whole) {
  if (std::optional<fs::path> real = resolve_links(whole)) return *std::move(real);
  if (!whole.has_relative_path()) return whole;
  const fs::path parent = with_links_resolved(whole.parent_path());
  const fs::path name = whole.filename();
  return name.empty() || name == "." ? parent : name == ".." ? parent.parent_path() : parent / name;
}

}  // namespace

bool is_present(const fs::path& path) {
  return known_type_of(path, Links::followed) != fs::file_type::not_found;
}

bool is_file(const fs::path& path) { return known_type_of(path, Links::followed) == fs::file_type::regular; }

bool is_folder(const fs::path& path) {
  return known_type_of(path, Links::followed) == fs::file_type::directory;
}

bool is_link(const fs::path& path) { return known_type_of(path, Links::kept) == fs::file_type::symlink; }

bool is_occupied(const fs::path& path) {
  return known_type_of(path, Links::kept) != fs::file_type::not_found;
}

std::vector<FolderEntry> entries_of(const fs::path& folder) {
  std::vector<FolderEntry> entries;
  list_folder(folder, [&](const FolderEntry& entry) { entries.push_back(entry); });
  return entries;
}

fs::path real_path(const fs::path& path) { return with_links_resolved(absolute_path(path)); }

void refuse_device_as_folder(const fs::path& folder) {
  for (fs::path part = folder; is_windows && part.has_relative_path(); part = part.parent_path()) {
    if (!part.has_filename() || !is_device(part)) continue;
    throw Error(folder,
                "cannot be a folder, because Windows keeps the name " + excerpt(to_text(part.filename())) +
                    " for a device",
                "Choose another name");
  }
}

fs::path without_dots(const fs::path& path) { return (path / "x").lexically_normal().parent_path(); }

fs::path named_path(const fs::path& folder) {
  const fs::path plain = without_dots(folder);
  return plain.empty() || plain.filename() == ".." ? real_path(folder) : plain;
}

bool starts_with_path(const fs::path& path, const fs::path& start) {
  return std::mismatch(start.begin(), start.end(), path.begin(), path.end()).first == start.end();
}

bool lies_in(const fs::path& inner, const fs::path& outer) {
  return starts_with_path(real_path(inner), real_path(outer));
}

std::string plain_extension(const fs::path& path) {
  const std::string extension = lower_case(to_text(path.extension()));
  if (extension == ".gz") return plain_extension(path.stem());
  return extension.empty() ? "" : extension.substr(1);
}

fs::path path_from(const fs::path& folder, const fs::path& path) {
  return real_path(path).lexically_proximate(real_path(folder));
}

std::vector<fs::path> paths_matching(const fs::path& pattern) {
  std::vector<fs::path> paths{pattern.root_path()};
  for (const fs::path& part : pattern.relative_path()) {
    const std::string wanted = folded_case(to_text(part));
    std::vector<fs::path> longer;
    for (const fs::path& folder : paths) {
      if (wanted.find_first_of("*?") == std::string::npos) {
        if (is_present(folder / part)) longer.push_back(folder / part);
        continue;
      }
      for (const FolderEntry& entry : entries_of(folder.empty() ? "." : folder)) {
        const std::string name = folded_case(to_text(entry.path.filename()));
        if (name.starts_with('.') == wanted.starts_with('.') &&
            g_pattern_match_simple(wanted.c_str(), name.c_str()) != 0)
          longer.push_back(folder / entry.path.filename());
      }
    }
    paths = std::move(longer);
  }
  std::ranges::sort(paths);
  return paths;
}

fs::path current_folder() { return absolute_path({}); }

fs::path home_folder() { return to_path(g_get_home_dir()); }

std::vector<fs::path> documents_folders() {
  std::vector<fs::path> folders;
  if (const char* known = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS))
    folders.push_back(to_path(known));
  if (const char* one_drive = g_getenv("OneDrive")) folders.push_back(to_path(one_drive) / "Documents");
  folders.push_back(home_folder() / "Documents");
  return folders;
}

}  // namespace tilewright

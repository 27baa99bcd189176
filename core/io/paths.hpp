#pragma once

#include <filesystem>
#include <vector>

#include "core/io/platform.hpp"

// Questions about paths. Use these and platform.hpp in place of the functions of std::filesystem.
namespace tilewright {

// These follow links, and throw InputError if the system will not tell.
bool is_present(const std::filesystem::path& path);
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);

/// Whether `path` is a link, even one that leads nowhere.
bool is_link(const std::filesystem::path& path);
/// Whether anything has this name, even a link that leads nowhere.
bool is_occupied(const std::filesystem::path& path);

/// The entries of a folder, in no particular order. A folder that is missing or cannot be read has none.
std::vector<FolderEntry> entries_of(const std::filesystem::path& folder);

/// The absolute path without dots or a final slash, and without links as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// On Windows, throws Error if the folder or one above it has a device's name, such as con or nul.
void refuse_device_as_folder(const std::filesystem::path& folder);

/// The path without needless dots or a final slash, by its text alone. The current folder becomes empty.
std::filesystem::path without_dots(const std::filesystem::path& path);

/// A path to `folder` that ends in its name, as "." and ".." do not. A suffix then names a folder beside it.
std::filesystem::path named_path(const std::filesystem::path& folder);

/// Whether the first parts of `path` are those of `start`, by their text alone.
bool starts_with_path(const std::filesystem::path& path, const std::filesystem::path& start);

/// Whether `inner` is the folder `outer` or lies in it. Neither need exist.
bool lies_in(const std::filesystem::path& inner, const std::filesystem::path& outer);

/// A file's extension in lower case, without its dot and before any .gz.
std::string plain_extension(const std::filesystem::path& path);

/// The way from `folder` to `path`, or the whole of `path` if there is none, as on another drive.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The paths that match a pattern with * and ?, in any letter case, sorted. Hidden names need their dot.
std::vector<std::filesystem::path> paths_matching(const std::filesystem::path& pattern);

std::filesystem::path current_folder();
std::filesystem::path home_folder();
/// Where the user's documents may be, the likeliest first. On Windows that is wherever OneDrive has moved
/// them.
std::vector<std::filesystem::path> documents_folders();

}  // namespace tilewright

#pragma once

#include "core/json/json.hpp"
#include "core/reporter.hpp"
#include "core/text/text_encoding.hpp"

// Text that a user or another program wrote, to which --encoding applies. Our own stored files go through
// read_text_file, so that no option changes what they say. These throw InputError.
namespace tilewright {

/// Sets --encoding for the whole process. Call it before any thread starts.
void set_users_encoding(std::string name);

/// Like read_text_file, and warns where the encoding is in doubt.
std::string read_users_text(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter);

/// Reads a format that prescribes UTF-8, as TOML does. --encoding applies only if the file is not UTF-8.
std::string read_users_utf8(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter);

/// Like read_loose_json_file. A file that is not UTF-8 is read with --encoding, or else gets a warning.
void read_users_json(const std::filesystem::path& path, const std::string& remedy, Reporter& reporter,
                     const std::function<void(const Json&)>& read);

}  // namespace tilewright

#pragma once

#include "core/json/json.hpp"
#include "core/reporter.hpp"
#include "core/text/text_encoding.hpp"

// Text that a user or another program wrote, to which --encoding applies. Our own stored files go through
// read_text_file, so that no option changes what they say. These throw InputError.
namespace tilewright {

/// For the whole process, before any thread starts.
void set_users_encoding(std::string name);

/// Like read_text_file, and warns where the encoding is in doubt.
std::string read_users_text(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter);

/// For a format that prescribes UTF-8, as TOML does. --encoding applies only if the file is not that.
std::string read_users_utf8(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter);

/// Like read_json_file.
void read_users_json(const std::filesystem::path& path, const std::string& remedy, Reporter& reporter,
                     const std::function<void(const Json&)>& read);

}  // namespace tilewright

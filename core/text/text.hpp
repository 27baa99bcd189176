#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.hpp"

namespace tilewright {

/// Paths are UTF-8 with forward slashes wherever they are text, on Windows too.
std::string to_text(const std::filesystem::path& path);
std::filesystem::path to_path(std::string_view text);

std::string to_text(PixelSize size);
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// These take the whole text or nothing, in any locale. A number is finite.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// In quotes, cut short if it is long, for a message about a user's value.
std::string excerpt(std::string_view text);
/// A JSON string, with its quotes.
std::string json_string(std::string_view text);

/// "1 tile", "21,840 tiles".
std::string counted(std::uint64_t count, std::string_view noun);
/// "640 kB", "1.2 GB".
std::string describe_bytes(std::uint64_t bytes);

/// The candidate that `typed` is most likely a slip for, if any is close.
std::optional<std::string> closest_word(std::string_view typed, const std::vector<std::string>& candidates);

/// Safe between tags and in attributes.
std::string escaped_for_html(std::string_view text);

}  // namespace tilewright

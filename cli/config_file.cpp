#include "cli/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"

// toml++ reads the file, because CLI11's TOML reader cuts a value at # even inside quotes, as in a colour.
namespace tilewright {
namespace {

constexpr std::size_t most_bytes = 100'000;

std::string text_of(const toml::node& value) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* flag = value.as_boolean()) return flag->get() ? "true" : "false";
  if (value.is_number()) return fmt::format("{}", value.value<double>().value_or(0));
  throw FormatError(
      fmt::format("line {}: a value must be a text, a number, true or false, or a list of those",
                  value.source().begin.line));
}

std::vector<std::string> values_of(const toml::node& value) {
  const toml::array* list = value.as_array();
  if (list == nullptr) return {text_of(value)};
  std::vector<std::string> values;
  for (const toml::node& item : *list) {
    if (item.is_number() && !values.empty()) {
      values.back() += ',' + text_of(item);
    } else {
      values.push_back(text_of(item));
    }
  }
  return values;
}

void flatten(const toml::table& table, const std::string& section, std::vector<ConfigEntry>& entries) {
  for (const auto& [key, value] : table) {
    std::string name = lower_case(key.str());
    if (const toml::table* inner = value.as_table()) {
      flatten(*inner, section.empty() ? name : fmt::format("{} {}", section, name), entries);
    } else {
      std::ranges::replace(name, '_', '-');
      entries.push_back({section, name, values_of(value), value.source().begin.line});
    }
  }
}

void check_size(std::string_view text) {
  if (text.size() > most_bytes)
    throw FormatError("it is larger than the limit of " + describe_bytes(most_bytes));
  // toml++ limits the nesting of values but not of dotted keys, and a.a.a... would overflow its stack.
  for (const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > 1000)
      throw FormatError("a line has more than the limit of 1000 dots");
  }
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path, Reporter& reporter) {
  constexpr const char* remedy =
      "Write TOML such as quality = 80 and title = \"Everon\"; a Windows path goes in 'single quotes'";
  const std::string text = read_users_utf8(path, limits::text_file_bytes, reporter);
  try {
    check_size(text);
    std::vector<ConfigEntry> entries;
    flatten(toml::parse(text), "", entries);
    return entries;
  } catch (const toml::parse_error& error) {
    throw InputError(path, fmt::format("line {}: {}", error.source().begin.line, error.description()),
                     remedy);
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), remedy);
  }
}

}  // namespace tilewright

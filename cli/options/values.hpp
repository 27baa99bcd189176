#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/image/colour.hpp"
#include "core/text/text.hpp"
#include "core/units.hpp"

// Readers for the values of options. Each throws FormatError with what it expected.
namespace tilewright {

int read_integer(const std::string& text, int least, int most);
double read_number(const std::string& text, double least, double most);
inline Degrees read_angle(const std::string& text, double least, double most) {
  return {read_number(text, least, most)};
}
inline Seconds read_seconds(const std::string& text, double least, double most) {
  return {read_number(text, least, most)};
}
Metres read_length(const std::string& text);
/// Like a length, but it may be 0.
Metres read_distance(const std::string& text);
/// A height or a shift, which may be negative.
Metres read_signed_length(const std::string& text);
WorldPoint read_point(const std::string& text);
WorldRect read_region(const std::string& text);
Extent read_extent(const std::string& text);
/// "12x8", or "12" for both.
std::pair<int, int> read_dimensions(const std::string& text, int least, int most);
Colour read_colour(const std::string& text);
std::filesystem::path read_path(const std::string& text);
inline std::string read_text(const std::string& text) { return text; }

/// A Setter that assigns `read(text, limits...)` to `target`.
template <typename Target, typename Read, typename... Limits>
auto store(Target& target, Read read, Limits... limits) {
  return [&target, read, limits...](const std::string& text) { target = {read(text, limits...)}; };
}

/// A Setter that appends.
template <typename Item, typename Read>
auto collect(std::vector<Item>& target, Read read) {
  return [&target, read](const std::string& text) { target.push_back(read(text)); };
}

/// A Setter for one of a few words, in any letter case.
struct Choice {
  std::vector<std::string> words;
  std::function<void(std::size_t)> pick;

  void operator()(const std::string& text) const;
};

template <typename Value, typename Target>
Choice choose(Target& target, const std::vector<std::pair<std::string, Value>>& choices) {
  Choice choice{{}, [&target, choices](std::size_t i) { target = choices[i].second; }};
  for (const auto& [word, value] : choices) choice.words.push_back(word);
  return choice;
}

template <typename Value>
const Value& required(const std::optional<Value>& value, const std::string& option) {
  if (!value) throw UsageError(option + " is needed");
  return *value;
}

}  // namespace tilewright

#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "core/error.hpp"
#include "core/image/colour.hpp"
#include "core/text/text.hpp"
#include "core/units.hpp"

// The values of options: readers that turn text into a value, and bindings that store it in a variable. The
// other files in this folder build on these to declare the options that several commands share.
namespace tilewright {

// Each reader throws FormatError with what it expected.
int read_integer(const std::string& text, int least, int most);
double read_number(const std::string& text, double least, double most);
inline Degrees read_angle(const std::string& text, double least, double most) {
  return {read_number(text, least, most)};
}
inline Seconds read_seconds(const std::string& text, double least, double most) {
  return {read_number(text, least, most)};
}
inline std::chrono::milliseconds read_milliseconds(const std::string& text, int most) {
  return std::chrono::milliseconds(read_integer(text, 0, most));
}
/// Reads metres above 0.
Metres read_length(const std::string& text);
/// Reads metres from 0 up.
Metres read_distance(const std::string& text);
/// Reads metres that may be negative, such as a height or a shift.
Metres read_signed_length(const std::string& text);
WorldPoint read_point(const std::string& text);
WorldRect read_region(const std::string& text);
Extent read_extent(const std::string& text);
/// Reads "12x8", or "12" for a square.
std::pair<int, int> read_dimensions(const std::string& text, int least, int most);
PixelSize read_screen(const std::string& text);
Colour read_colour(const std::string& text);
std::filesystem::path read_path(const std::string& text);
inline std::string read_text(const std::string& text) { return text; }

// How the help shows a default.
std::string shown(double number);
inline std::string shown(const std::string& text) { return text; }
inline std::string shown(PixelSize size) { return to_text(size); }
inline std::string shown(std::chrono::milliseconds time) { return std::to_string(time.count()); }
template <typename Unit>
std::string shown(Quantity<Unit> quantity) {
  return shown(quantity.value);
}

/// Binds `target` to `read(text, limits...)`. The help shows the target's present value as the default.
template <typename Target, typename Read, typename... Limits>
Binding store(Target& target, Read read, Limits... limits) {
  Binding binding{[&target, read, limits...](const std::string& text) { target = {read(text, limits...)}; }};
  if constexpr (requires { shown(target); }) binding.default_text = shown(target);
  return binding;
}

/// Binds a list, to which each use of the option appends.
template <typename Item, typename Read>
Binding collect(std::vector<Item>& target, Read read) {
  return Binding{[&target, read](const std::string& text) { target.push_back(read(text)); }}.repeatable();
}

/// Binds the path of a file or a folder that the command reads.
template <typename Path>
Binding input(Path& target) {
  return store(target, read_path).as(PathRole::input);
}
inline Binding inputs(std::vector<std::filesystem::path>& target) {
  return collect(target, read_path).as(PathRole::input);
}

/// The index of `text` among `words`, in any letter case. Throws FormatError if it is not among them.
std::size_t read_choice(const std::string& text, const std::vector<std::string>& words);

/// Binds `target` to one of a few words. The help shows the word for its present value as the default.
template <typename Value, typename Target>
Binding choose(Target& target, const std::vector<std::pair<std::string, Value>>& choices) {
  Binding binding;
  for (const auto& [word, value] : choices) {
    binding.choices.push_back(word);
    if constexpr (std::is_same_v<Value, Target>) {
      if (value == target && binding.default_text.empty()) binding.default_text = word;
    }
  }
  binding.set = [&target, choices, words = binding.choices](const std::string& text) {
    target = choices[read_choice(text, words)].second;
  };
  return binding;
}

}  // namespace tilewright

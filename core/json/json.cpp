#include "core/json/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/json/loose_json.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "core/text/users_text.hpp"

namespace tilewright {
namespace {

// A tile that straddles the limit on coordinates has its far edge beyond it.
constexpr double farthest_metres = 4.0 * limits::coordinate;
constexpr double shortest = 0.001;

/// Printing and copying a document recurse, so its depth must be bounded.
bool is_deeper_than(const Json& value, int depth) {
  return value.is_structured() &&
         (depth == 0 || std::any_of(value.begin(), value.end(),
                                    [&](const Json& item) { return is_deeper_than(item, depth - 1); }));
}

Json parse_strictly(const std::string& text) {
  Json document;
  try {
    document = Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    throw FormatError(1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
                      error.byte > text.size() ? "the file is cut off" : "it is not valid JSON");
  } catch (const Json::out_of_range&) {
    throw FormatError("it has a number that is too large");
  }
  if (is_deeper_than(document, limits::json_depth))
    throw FormatError(fmt::format("it is nested deeper than the limit of {}", limits::json_depth));
  return document;
}

Json converted(const LooseValue& value) {
  using Type = LooseValue::Type;
  if (value.is(Type::null)) return nullptr;
  if (value.is(Type::flag)) return value.number() != 0;
  if (value.is(Type::number)) return json_number(value.number());
  if (value.is(Type::text)) return value.text();
  Json json = value.is(Type::list) ? Json::array() : Json::object();
  value.for_each_item([&](const LooseValue& item) { json.push_back(converted(item)); });
  value.for_each_member(
      [&](std::string_view key, const LooseValue& member) { json[std::string(key)] = converted(member); });
  return json;
}

Json parse_loosely(const std::string& text) {
  const LooseDocument document(text);
  const LooseValue last = document.value_of(document.variables().back());
  if (document.variables().size() > 1)
    throw FormatError(last.line(), "there is more after the end of the document");
  return converted(last);
}

std::string on_one_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print(const Json& value, const std::string& indent, std::string& text) {
  if (!value.is_structured() || value.empty()) {
    text += on_one_line(value);
    return;
  }
  const bool flat = value.is_array() && value.front().is_primitive();
  const std::string inner = indent + "  ";
  text += value.is_array() ? '[' : '{';
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (member != value.begin()) text += flat ? ", " : ",";
    if (!flat) text += '\n' + inner;
    if (value.is_object()) text += on_one_line(member.key()) + ": ";
    print(*member, inner, text);
  }
  if (!flat) text += '\n' + indent;
  text += value.is_array() ? ']' : '}';
}

bool is_number_in(const Json& value, double least, double most) {
  return value.is_number() && value.get<double>() >= least && value.get<double>() <= most;
}

[[noreturn]] void reject(const char* name, const Json& value, const std::string& wanted) {
  throw FormatError(fmt::format("\"{}\" must be {}, not {:.60}", name, wanted, on_one_line(value)));
}

void read_json_text(const std::filesystem::path& path, const std::string& text,
                    Json (*parse)(const std::string&), const std::string& remedy,
                    const std::function<void(const Json&)>& read) {
  try {
    read(parse(text));
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), remedy);
  }
}

}  // namespace

void read_json_file(const std::filesystem::path& path, const std::string& remedy,
                    const std::function<void(const Json&)>& read) {
  read_json_text(path, read_text_file(path), parse_strictly, remedy, read);
}

void read_loose_json_file(const std::filesystem::path& path, const std::string& remedy,
                          const std::function<void(const Json&)>& read) {
  read_json_text(path, read_text_file(path), parse_loosely, remedy, read);
}

void read_users_json(const std::filesystem::path& path, const std::string& remedy, Reporter& reporter,
                     const std::function<void(const Json&)>& read) {
  read_json_text(path, read_users_utf8(path, limits::text_file_bytes, reporter), parse_loosely, remedy, read);
}

void refuse_newer_format(const std::filesystem::path& path, const Json& document, int known_version) {
  refuse_newer(path, Members(document).number("format_version", 1, 1e18), known_version);
}

std::string to_text(const Json& document) {
  std::string text;
  print(document, "", text);
  return text + '\n';
}

Json json_number(double value) {
  const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json to_json(WorldPoint point) { return {json_number(point.x.value), json_number(point.z.value)}; }

Json to_json(const WorldRect& rect) {
  return {json_number(rect.west.value), json_number(rect.south.value), json_number(rect.east.value),
          json_number(rect.north.value)};
}

Json to_json(const Extent& extent) { return to_json(WorldPoint{extent.width, extent.height}); }

Json to_json(const Error& error) { return {{"file", error.file()}, {"cause", error.cause()}}; }

Json to_json(PixelSize size) { return {size.width, size.height}; }

Members::Members(const Json& object) : object_(object) {
  if (!object.is_object())
    throw FormatError(fmt::format("expected an object, not {:.60}", on_one_line(object)));
}

bool Members::has(const char* name) const { return object_.contains(name) && !object_[name].is_null(); }

const Json& Members::any(const char* name) const {
  if (!has(name)) throw FormatError(fmt::format("\"{}\" is missing", name));
  return object_[name];
}

std::string Members::text(const char* name) const {
  if (!any(name).is_string()) reject(name, any(name), "a text in quotes");
  return any(name).get<std::string>();
}

double Members::number(const char* name, double least, double most) const {
  if (!is_number_in(any(name), least, most)) {
    reject(name, any(name), fmt::format("a number from {} to {}", least, most));
  }
  return any(name).get<double>();
}

int Members::integer(const char* name, int least, int most) const {
  const double value = number(name, least, most);
  if (value != std::floor(value)) reject(name, any(name), "a whole number");
  return static_cast<int>(value);
}

std::vector<double> Members::numbers(const char* name, std::size_t count, double least, double most) const {
  const Json& list = any(name);
  if (!list.is_array() || list.size() != count ||
      !std::all_of(list.begin(), list.end(),
                   [&](const Json& item) { return is_number_in(item, least, most); })) {
    reject(name, list, fmt::format("a list of {} numbers from {} to {}", count, least, most));
  }
  return list.get<std::vector<double>>();
}

Metres Members::length(const char* name) const { return {number(name, shortest, limits::coordinate)}; }

WorldPoint Members::point(const char* name) const {
  const std::vector<double> xz = numbers(name, 2, -farthest_metres, farthest_metres);
  return {{xz[0]}, {xz[1]}};
}

WorldRect Members::rect(const char* name) const {
  const std::vector<double> sides = numbers(name, 4, -farthest_metres, farthest_metres);
  if (sides[0] >= sides[2] || sides[1] >= sides[3]) reject(name, any(name), "west, south, east, north");
  return {{sides[0]}, {sides[1]}, {sides[2]}, {sides[3]}};
}

Extent Members::extent(const char* name) const {
  if (any(name).is_number()) return {length(name), length(name)};
  const std::vector<double> sides = numbers(name, 2, shortest, limits::coordinate);
  return {{sides[0]}, {sides[1]}};
}

PixelSize Members::size(const char* name) const {
  const std::vector<double> sides = numbers(name, 2, 1, limits::picture_side);
  return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

Colour Members::colour(const char* name) const {
  const std::optional<Colour> colour = parse_colour(text(name));
  if (!colour) reject(name, any(name), "a colour such as \"#273132\"");
  return *colour;
}

}  // namespace tilewright

#include "world/read/points_from_xml.hpp"

#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>
#include <set>

#include "core/error.hpp"
#include "core/text/text.hpp"

// pugixml takes what the game takes, such as a row of dashes in a comment, which stricter parsers refuse.
namespace tilewright {
namespace {

/// What the points are in each of DayZ's files, by its root element. Empty for any other.
std::string_view dayz_kind(const pugi::xml_node& root) {
  const std::string_view tag = root.name();
  if (tag == "eventposdef") return "event";
  if (tag == "playerspawnpoints") return "player-spawn";
  if (tag == "territory-type") return "territory";
  const pugi::xml_node group = root.child("group");
  if (tag != "map" || group.empty()) return {};
  // The files of fruit trees and of paths have the same form.
  return std::string_view(group.attribute("name").value()).starts_with("Land_") ? "building" : "object";
}

bool has_xml_position(const pugi::xml_node& element) {
  return std::ranges::any_of(element.attributes(), [](const pugi::xml_attribute& attribute) {
    const Role role = role_of(attribute.name());
    return role == Role::x || role == Role::z || equal_ignoring_case(attribute.name(), "pos") ||
           (role >= Role::position && role <= Role::position_text && could_be_position(attribute.value()));
  });
}

class XmlPointFinder {
 public:
  XmlPointFinder(std::string_view text, PointRecords& records) : text_(text), records_(records) {}

  /// The line of an offset in the text. Offsets must not fall from one call to the next.
  std::size_t line_at(std::ptrdiff_t offset) {
    for (; counted_ < std::min(static_cast<std::size_t>(offset), text_.size()); ++counted_) {
      if (text_[counted_] == '\n' || (text_[counted_] == '\r' && text_.substr(counted_ + 1, 1) != "\n"))
        ++line_;
    }
    return line_;
  }

  void read_root(const pugi::xml_node& root) {
    const std::string_view tag = root.name();
    if (tag == "prototype" || tag == "eventgroupdef") {
      throw FormatError(
          "its positions are measured from a building or an event, and not on the map. mapgrouppos.xml and "
          "cfgeventspawns.xml say where those are");
    }
    records_.default_kind = dayz_kind(root);
    read_element(root, 0);
  }

  /// Reports an element that has no position but is named like the points. Other such elements are settings.
  void report_unplaced() {
    for (const auto& [tag, unplaced] : unplaced_) {
      if (!point_tags_.contains(tag)) continue;
      records_.skipped.add(unplaced.first_line, fmt::format("a <{:.40}> without a position", tag),
                           unplaced.count);
    }
  }

 private:
  struct Unplaced {
    std::size_t first_line = 0;
    std::size_t count = 0;
  };

  void read_element(const pugi::xml_node& element, std::size_t depth) {
    const std::size_t line = line_at(element.offset_debug());
    if (depth > deepest_xml)
      throw FormatError(line, fmt::format("it is nested deeper than the limit of {}", deepest_xml));
    const std::size_t points_before = records_.points.size();
    if (has_xml_position(element)) {
      point_tags_.insert(element.name());
      read_point(element, line);
    }
    const std::size_t inherited_before = inherited_.size();
    if (depth > 0 && !element.first_child().empty()) hand_down(element, depth, line);
    for (const pugi::xml_node& child : element.children()) {
      if (child.type() == pugi::node_element) read_element(child, depth + 1);
    }
    inherited_.resize(inherited_before);
    if (records_.points.size() == points_before)
      ++unplaced_.try_emplace(element.name(), Unplaced{line}).first->second.count;
  }

  /// An event's name and a territory's colour hold for the points inside it.
  void hand_down(const pugi::xml_node& element, std::size_t depth, std::size_t line) {
    if (depth == 1 && records_.default_kind == "player-spawn")
      inherited_.emplace_back("mode", element.name());
    for (const pugi::xml_attribute& attribute : element.attributes()) {
      const Role role = role_of(attribute.name());
      if (role == Role::name || role == Role::kind || role == Role::other)
        inherited_.emplace_back(attribute.name(), attribute.value());
    }
    // Each point gets a copy, so a small file could fill the memory.
    constexpr std::size_t most_inherited_bytes = 1000;
    std::size_t bytes = 0;
    for (const auto& [name, value] : inherited_) bytes += name.size() + value.size();
    if (bytes <= most_inherited_bytes ||
        element.find_child([](const pugi::xml_node& child) { return child.type() == pugi::node_element; })
            .empty())
      return;
    throw FormatError(line, fmt::format("the attributes around an element exceed the limit of {} bytes",
                                        most_inherited_bytes));
  }

  void read_point(const pugi::xml_node& element, std::size_t line) {
    PointRecord record(records_, line);
    if (!records_.default_kind.empty()) record.take_y_as_up();
    for (const auto& [name, value] : inherited_) read_attribute(name, value, record);
    for (const pugi::xml_attribute& attribute : element.attributes())
      read_attribute(attribute.name(), attribute.value(), record);
    record.finish();
  }

  static void read_attribute(std::string_view name, std::string_view text, PointRecord& record) {
    const Role role = role_of(name);
    text = trimmed(text);
    const std::optional<double> number = parse_number(text.substr(text.starts_with('+') ? 1 : 0));
    if (role <= Role::north) {
      if (!number) record.fail(fmt::format("{} must be a finite number, not {}", name, excerpt(text)));
      return record.set_coordinate(role, *number);
    }
    if (role == Role::height && number) return record.set_height(*number);
    if (!record.wants(role)) return;
    std::string key(name == "r" || equal_ignoring_case(name, "radius") ? "radius" : name);
    const bool is_figure = number && role == Role::other && !is_code(key, text);
    record.add(role, is_figure ? Field{std::move(key), fmt::format("{}", *number)} : Field::text(key, text));
  }

  std::string_view text_;
  PointRecords& records_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  std::vector<std::pair<std::string_view, std::string_view>> inherited_;
  std::set<std::string_view> point_tags_{"pos", "zone"};
  std::map<std::string_view, Unplaced> unplaced_;
};

}  // namespace

bool could_be_xml(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('<') && text.find_first_of(" -.0123456789") != 1;
}

void read_points_from_xml(std::string_view text, PointRecords& records) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  XmlPointFinder finder(text, records);
  if (!result) {
    const bool is_at_end = static_cast<std::size_t>(result.offset) + 1 >= trimmed(text).size();
    throw FormatError(finder.line_at(result.offset),
                      fmt::format("the XML is {} ({})", is_at_end ? "cut off" : "not well formed",
                                  lower_case(result.description())));
  }
  for (const pugi::xml_node& root : document.children()) {
    if (root.type() == pugi::node_element) finder.read_root(root);
  }
  finder.report_unplaced();
  if (records.points.empty() && records.default_kind.empty())
    records.skipped.fail("no element has a position, as the attributes x and z, or pos");
}

}  // namespace tilewright

#include "world/read/points_from_json.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "world/read/geojson_reader.hpp"
#include "world/read/json_record.hpp"

namespace tilewright {
namespace {

bool is_about_the_map(std::string_view name) {
  constexpr std::array names{"bounds", "maxBounds", "bbox", "center", "centre"};
  return std::ranges::any_of(names, [&](std::string_view each) { return equal_ignoring_case(each, name); });
}

template <typename Test>
bool has_only(const LooseValue& list, Test test) {
  bool all = list.first_item().has_value();
  list.for_each_item([&](const LooseValue& item) { all = all && test(item); });
  return all;
}

bool holds_records(const LooseValue& list) {
  bool found = false;
  list.for_each_item(
      [&](const LooseValue& item) { found = found || is_record(item) || holds_records(item); });
  return found || has_only(list, is_wrapped_record);
}

/// An object with a list of records is a wrapper, even if it has a position of its own. A geometry's own
/// lists do not count.
bool is_lone_record(const LooseValue& value) {
  bool is_lone = is_record(value);
  const bool is_geometry = is_lone && is_geojson_type(value.member("type").value_or(value).text());
  value.for_each_member([&](std::string_view /*key*/, const LooseValue& member) {
    is_lone = is_lone && (is_geometry || !holds_records(member));
  });
  return is_lone;
}

/// The members of one object that are positions or records. They may be a list by key, or settings.
struct KeyedGroup {
  std::string_view name;
  bool is_at_top = false;
  std::vector<std::pair<std::string_view, LooseValue>> members;
  std::size_t objects = 0;  ///< The others are bare coordinates, which any pair of numbers looks like.
  bool has_nothing_else = false;
};

class PointFinder {
 public:
  explicit PointFinder(PointRecords& records) : records_(records) {}

  void read(const LooseDocument& document) {
    KeyedGroup variables{.is_at_top = true, .has_nothing_else = true};
    for (const LooseDocument::Variable& variable : document.variables()) {
      const LooseValue value = document.value_of(variable);
      if (variable.is_referred_to) continue;
      if (is_coordinate_list(value) && !variable.name.empty()) {
        variables.members.emplace_back(variable.name, value);
        continue;
      }
      variables.has_nothing_else = false;
      if (variable.name.empty() && value.is(LooseValue::Type::list) && !is_coordinate_list(value)) {
        read_list({}, value);
      } else {
        find_lists(variable.name, value, /*is_at_top=*/true);
      }
    }
    if (!variables.members.empty()) groups_.push_back(std::move(variables));
    for (const KeyedGroup& group : groups_) read_group(group);
    if (!has_list_ && records_.points.empty()) records_.skipped.fail("it holds no list of points");
  }

 private:
  void find_lists(std::string_view name, const LooseValue& value, bool is_at_top) {
    if (is_about_the_map(name)) return;
    if (is_at_top && is_lone_record(value)) {
      has_list_ = true;
      return read_json_record(value, {.list_name = name}, records_);
    }
    if (const auto features = value.member("features"); features && features->is(LooseValue::Type::list))
      return read_list({}, *features);
    if (const std::optional<LooseValue> first = value.first_item()) {
      if (first->is(LooseValue::Type::list) || holds_records(value)) return read_list(name, value);
      if (first->is(LooseValue::Type::object)) skip(name, value, "its items have no position");
    } else if (value.is(LooseValue::Type::list)) {
      has_list_ = has_list_ || is_at_top;
    } else {
      find_in_members(name, value, is_at_top);
    }
  }

  void find_in_members(std::string_view name, const LooseValue& object, bool is_at_top) {
    KeyedGroup group{name, is_at_top};
    object.for_each_member([&](std::string_view key, const LooseValue& member) {
      if (!is_lone_record(member)) return find_lists(key, member, /*is_at_top=*/false);
      group.members.emplace_back(key, member);
      group.objects += member.is(LooseValue::Type::object) ? 1 : 0;
    });
    if (is_record(object)) group.objects = 0;  // They are its own position, its anchor and the like.
    group.has_nothing_else = group.members.size() == object.size();
    if (!group.members.empty()) groups_.push_back(std::move(group));
  }

  void read_list(std::string_view name, const LooseValue& list) {
    has_list_ = true;
    const RecordPlace place{.list_name = name, .is_among_named_rows = has_only(list, is_named_row)};
    list.for_each_item([&](const LooseValue& item) {
      const std::optional<LooseValue> first = item.first_item();
      if (first && is_record(*first) && !is_named_position(item)) return read_list(name, item);
      const std::optional<LooseValue> features = item.member("features");
      if (features && features->is(LooseValue::Type::list) && !is_record(item))
        return read_list({}, *features);
      read_json_record(item, place, records_);
    });
  }

  /// Beside real lists, one record alone is more likely a camera than a place, and a pair more likely a size.
  [[nodiscard]] bool is_point_in(const KeyedGroup& group, const LooseValue& member) const {
    if (member.is(LooseValue::Type::object)) return !has_list_ || (!group.is_at_top && group.objects > 1);
    const bool is_list_of_pairs = group.has_nothing_else && (group.members.size() > 1 || groups_.size() == 1);
    return !has_list_ && (group.is_at_top || is_list_of_pairs);
  }

  void read_group(const KeyedGroup& group) {
    for (const auto& [key, member] : group.members) {
      const bool is_point = is_point_in(group, member);
      // Among nothing but places, one may be called Centre.
      if (is_about_the_map(key) && !(is_point && group.has_nothing_else)) continue;
      if (is_point) {
        read_json_record(member, {.list_name = group.is_at_top ? "" : group.name, .key = key}, records_);
      } else {
        skip(key, member, "it is not in a list");
      }
    }
  }

  void skip(std::string_view name, const LooseValue& value, std::string_view reason) {
    records_.skipped.add(value.line(), fmt::format("{}, since {}", excerpt(name), reason));
  }

  PointRecords& records_;
  bool has_list_ = false;  ///< Whether the document has a list, even an empty one.
  std::vector<KeyedGroup> groups_;
};

}  // namespace

void read_points_from_json(const LooseDocument& document, PointRecords& records) {
  for (const auto& [name, line] : document.calls())
    records.skipped.add(line, fmt::format("a call of {}, since code is never run", excerpt(name)));
  PointFinder(records).read(document);
}

}  // namespace tilewright

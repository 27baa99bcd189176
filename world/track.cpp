#include "world/track.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "core/text/text_encoding.hpp"

namespace tilewright {
namespace {

constexpr double latest = 1e10;  // Seconds, so Unix time will do.

/// A row's field of this name, with or without a unit: "t" also finds "t (s)".
const Field* column(const Point& row, std::string_view name) {
  for (const Field& field : row.fields) {
    const bool is_empty = field.value.empty() || (!field.is_text && field.value == "null");
    if (!is_empty &&
        equal_ignoring_case(trimmed(std::string_view(field.name).substr(0, field.name.find_first_of("(["))),
                            name))
      return &field;
  }
  return nullptr;
}

std::optional<double> number_in(const Point& row, std::string_view name) {
  const Field* field = column(row, name);
  if (field == nullptr) return std::nullopt;
  const std::optional<double> number = parse_number(field->value);
  if (!number || std::abs(*number) > latest) {
    throw FormatError(row.line, fmt::format("{} must be a number within {} of 0, not {}", name, latest,
                                            excerpt(field->value)));
  }
  return number;
}

bool flag_in(const Point& row, std::string_view name, bool otherwise) {
  const Field* field = column(row, name);
  if (field == nullptr) return otherwise;
  const std::string word = lower_case(field->value);
  if (word == "1" || word == "true" || word == "yes" || word == "y") return true;
  if (word == "0" || word == "false" || word == "no" || word == "n") return false;
  throw FormatError(
      row.line, fmt::format("{} must be 1, 0, true, false, yes or no, not {}", name, excerpt(field->value)));
}

TrackSample sample_from(const Point& row) {
  std::optional<double> t = number_in(row, "t");
  if (!t) t = number_in(row, "time");
  if (!t) throw FormatError(row.line, "the row has no t");
  const std::optional<double> heading = number_in(row, "heading");
  return {{*t},
          {row.position, row.height},
          heading ? std::optional(Bearing{*heading}) : std::nullopt,
          flag_in(row, "alive", true),
          flag_in(row, "respawning", false)};
}

std::string id_in(const Point& row, std::string_view id_column) {
  if (id_column == "name") return row.name;
  const Field* field = id_column.empty() ? nullptr : column(row, id_column);
  return field != nullptr ? field->value : "";
}

using Warn = std::function<void(const std::string&)>;

/// The column that tells tracks apart, or empty if all rows are one track.
std::string_view choose_id_column(const std::vector<Point>& rows, const Warn& warn) {
  for (const std::string_view name : {"id", "player", "unit", "name"}) {
    std::set<std::string> ids;
    std::size_t without = 0;
    for (const Point& row : rows) without += ids.insert(id_in(row, name)).first->empty() ? 1 : 0;
    if (without == rows.size()) continue;
    // Waypoints have names too, and each would be a track of one instant.
    if (name == "name" && rows.size() > 1 && (without > 0 || ids.size() == rows.size())) {
      warn(
          "its names are taken as labels of one track, since no name repeats or some rows have none. If "
          "they tell players apart, call the column id");
      return {};
    }
    if (without > 0)
      warn(fmt::format("the {} without a value for {} form one track", counted(without, "row"), name));
    return name;
  }
  return {};
}

void warn_of_like_ids(const std::vector<Track>& tracks, const Warn& warn) {
  constexpr std::size_t most_warnings = 5;
  std::map<std::string, std::string> spellings;
  std::size_t found = 0;
  for (const Track& track : tracks) {
    std::string spelling = folded_case(track.id);
    spelling.erase(spelling.find_last_not_of(" .,;") + 1);
    const auto [first, is_new] = spellings.try_emplace(spelling, track.id);
    if (is_new || ++found > most_warnings) continue;
    warn(
        fmt::format("the ids {} and {} differ only in case or in form, and are replayed as two tracks. If "
                    "they are one, spell them alike",
                    excerpt(first->second), excerpt(track.id)));
  }
  if (found > most_warnings) warn(fmt::format("{} more ids are as alike", found - most_warnings));
}

void warn_of_two_places(const std::vector<Track>& tracks, const Warn& warn) {
  std::string first;
  std::size_t found = 0;
  for (const auto& [id, samples] : tracks) {
    for (std::size_t i = 1; i < samples.size(); ++i) {
      const WorldPoint a = samples[i - 1].place.position;
      const WorldPoint b = samples[i].place.position;
      if (samples[i].t - samples[i - 1].t > time_tolerance || a == b || ++found > 1) continue;
      first = fmt::format("{} has two positions at the same t, {}: {},{} and {},{}",
                          id.empty() ? "the track" : excerpt(id), samples[i].t.value, a.x.value, a.z.value,
                          b.x.value, b.z.value);
    }
  }
  if (found == 0) return;
  warn(fmt::format("{}{}. The later row counts. If these are several players, give each its id", first,
                   found > 1 ? fmt::format(" (and {} more like it)", found - 1) : ""));
}

}  // namespace

std::size_t Track::index_at(Seconds t) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(samples, t + time_tolerance, {}, &TrackSample::t) -
                                  samples.begin()) -
         1;
}

bool Track::still_holds(std::size_t index, Seconds t) const {
  return index + 1 < samples.size() ? t + time_tolerance < samples[index + 1].t
                                    : t <= samples[index].t + time_tolerance;
}

std::vector<Track> read_tracks(const std::filesystem::path& file, const PointReading& options,
                               const std::optional<WorldMap>& map, Reporter& reporter) {
  std::vector<Track> tracks;
  std::map<std::string, std::size_t> numbers;
  const Warn warn = [&](const std::string& what) {
    reporter.warn(fmt::format("{}: {}", to_text(file), what));
  };
  try {
    const std::vector<Point> rows = read_points({file}, options, map, reporter);
    const std::string_view id_column = choose_id_column(rows, warn);
    for (const Point& row : rows) {
      const std::string id = id_in(row, id_column);
      const auto [entry, is_new] = numbers.try_emplace(id, tracks.size());
      if (is_new) tracks.push_back({id, {}});
      tracks[entry->second].samples.push_back(sample_from(row));
    }
    if (tracks.empty()) throw FormatError("it has no rows");
  } catch (const FormatError& error) {
    throw InputError(
        file, error.what(),
        "A track has the columns t in seconds, x and z, and optionally id, heading, alive and respawning");
  }
  for (Track& track : tracks) std::ranges::stable_sort(track.samples, {}, &TrackSample::t);
  warn_of_like_ids(tracks, warn);
  warn_of_two_places(tracks, warn);
  return tracks;
}

}  // namespace tilewright

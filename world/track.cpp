#include "world/track.hpp"

#include <fmt/core.h>

#include <map>

#include "core/error.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

constexpr double latest = 1e10;  // Seconds, so Unix time will do.

/// Finds "t (s)" as well as "t".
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
  return {*t,
          {row.position, row.height},
          heading ? std::optional(Bearing{*heading}) : std::nullopt,
          flag_in(row, "alive", true),
          flag_in(row, "respawning", false)};
}

}  // namespace

std::size_t Track::index_at(double t) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(samples, t + time_tolerance, {}, &TrackSample::t) -
                                  samples.begin()) -
         1;
}

bool Track::still_holds(std::size_t index, double t) const {
  return index + 1 < samples.size() ? t + time_tolerance < samples[index + 1].t
                                    : t <= samples[index].t + time_tolerance;
}

std::vector<Track> read_tracks(const std::filesystem::path& file, const PointReading& options,
                               const std::optional<WorldMap>& map, Reporter& reporter) {
  std::vector<Track> tracks;
  std::map<std::string, std::size_t> numbers;
  try {
    for (const Point& row : read_points({file}, options, map, reporter)) {
      const std::string id = column(row, "id") != nullptr ? column(row, "id")->value : "";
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
  return tracks;
}

}  // namespace tilewright

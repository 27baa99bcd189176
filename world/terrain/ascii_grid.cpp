#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "world/terrain/no_data.hpp"
#include "world/terrain/placing.hpp"
#include "world/terrain/text_heights.hpp"

namespace tilewright {
namespace {

class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) { advance(); }

  [[nodiscard]] std::string_view next() const { return next_; }
  [[noreturn]] void fail(const std::string& what) const { throw FormatError(line_, what); }

  void advance() {
    const auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    for (; !rest_.empty() && is_blank(rest_.front()); rest_.remove_prefix(1))
      line_ += rest_.front() == '\n' ? 1 : 0;
    next_ = rest_.substr(0, static_cast<std::size_t>(std::ranges::find_if(rest_, is_blank) - rest_.begin()));
    rest_.remove_prefix(next_.size());
  }

  [[nodiscard]] double number() const {
    if (next_.empty()) fail("the file is cut off");
    if (const std::optional<double> plain = parse_number(next_)) return *plain;
    if (is_word_for_no_data(next_)) return no_height;
    std::string with_point(next_);
    std::ranges::replace(with_point, ',', '.');
    const std::optional<double> parsed = parse_number(with_point);
    if (!parsed) fail("expected a finite number, not " + excerpt(next_));
    return *parsed;
  }

 private:
  std::string_view rest_;
  std::string_view next_;
  std::size_t line_ = 1;
};

bool is_header_key(std::string_view word) {
  constexpr std::array keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                            "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  return std::ranges::count(keys, lower_case(word)) > 0;
}

class Header {
 public:
  explicit Header(Words& words) {
    for (; is_header_key(words.next()); words.advance()) {
      const std::string key = lower_case(words.next());
      words.advance();
      values_[key] = words.number();
    }
    if (values_.empty()) throw FormatError("it is not an Esri ASCII grid, which starts with ncols");
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  /// The grid's value for no data, whose line the format makes optional.
  [[nodiscard]] double no_data() const { return has("nodata_value") ? values_.at("nodata_value") : -9999; }
  [[nodiscard]] double get(const std::string& key, double least, double most) const {
    if (!has(key) || !(values_.at(key) >= least && values_.at(key) <= most)) {
      throw FormatError(fmt::format("the header needs {}, from {} to {}", key, least, most));
    }
    return values_.at(key);
  }

  [[nodiscard]] Metres cell(const std::string& key) const {
    return {get(has(key) ? key : "cellsize", 0.001, limits::coordinate)};
  }

  /// The position of the first sample along "x" or "y".
  [[nodiscard]] Metres first_centre(const std::string& axis, Metres cell_size, Metres map_west) const {
    const bool centred = has(axis + "llcenter");
    const Metres start{
        get(axis + (centred ? "llcenter" : "llcorner"), -limits::point_coordinate, limits::point_coordinate)};
    return (axis == "x" ? without_terrain_builder_easting(start, map_west) : start) +
           cell_size * (centred ? 0 : 0.5);
  }

 private:
  std::map<std::string, double> values_;
};

}  // namespace

bool starts_as_ascii_grid(std::string_view text) { return is_header_key(Words(text).next()); }

Heights parse_ascii_grid(std::string_view text, Metres map_west) {
  Words words(text);
  if (words.next().empty()) throw FormatError("it is empty");
  const Header header(words);
  const auto count_of = [&](const char* key) {
    return static_cast<int>(header.get(key, 1, limits::picture_side));
  };
  Heights heights{count_of("ncols"), count_of("nrows"), {}, header.cell("dx"), header.cell("dy"), {}};
  heights.north_west = {
      header.first_centre("x", heights.cell_x, map_west),
      header.first_centre("y", heights.cell_z, map_west) + heights.cell_z * (heights.rows - 1)};

  const std::size_t count = PixelSize{heights.columns, heights.rows}.area();
  heights.samples.reserve(std::min(count, text.size() / 2));
  for (const double no_data = header.no_data(); heights.samples.size() < count; words.advance()) {
    const float sample = sample_of(words.number(), no_data);
    if (std::abs(sample) > Heights::highest.value)
      words.fail(fmt::format("{} is beyond the limit of {}", sample, Heights::highest.value));
    heights.samples.push_back(sample);
  }
  if (!words.next().empty()) words.fail("there are more heights than ncols times nrows");
  return heights;
}

}  // namespace tilewright

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/picture_file.hpp"
#include "core/png_chunks.hpp"
#include "core/text.hpp"
#include "core/vips_picture.hpp"
#include "world/heights.hpp"

namespace tilewright {
namespace {

constexpr double highest = 1e6;
/// Arma 3's Terrain Builder puts a map's west edge at this easting.
constexpr double terrain_builder_easting = 200'000;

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
    if (equal_ignoring_case(next_, "nan")) return std::numeric_limits<double>::quiet_NaN();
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

class Header {
 public:
  explicit Header(Words& words) {
    constexpr std::array keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                              "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    for (std::string key; key = lower_case(words.next()), std::ranges::find(keys, key) != keys.end();
         words.advance()) {
      words.advance();
      values_[key] = words.number();
    }
    if (values_.empty())
      throw FormatError("it is neither a PNG nor an Esri ASCII grid, which starts with ncols");
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  [[nodiscard]] bool is_no_data(double value) const {
    return std::isnan(value) || (has("nodata_value") && value == values_.at("nodata_value"));
  }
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
  [[nodiscard]] Metres first_centre(const std::string& axis, Metres cell_size) const {
    const bool centred = has(axis + "llcenter");
    double start =
        get(axis + (centred ? "llcenter" : "llcorner"), -limits::point_coordinate, limits::point_coordinate);
    if (axis == "x" && start == terrain_builder_easting) start = 0;
    return Metres{start} + cell_size * (centred ? 0 : 0.5);
  }

 private:
  std::map<std::string, double> values_;
};

Heights heights_from_png(const std::filesystem::path& path, const std::optional<Extent>& extent,
                         bool has_scale) {
  if (!has_scale)
    throw UsageError(to_text(path) +
                     " is a PNG, so --height-scale must give the metres for each of its levels");
  if (!extent) throw UsageError(to_text(path) + " is a PNG, so --map or --extent must say what it covers");
  const PictureFile file(path);
  if (read_png_chunks(file.bytes()).header.bit_depth != 16)
    throw FormatError("a PNG of heights must have 16 bits a sample");
  const auto [columns, rows] = file.size();
  // A terrain of N cells has N + 1 vertices, with the outermost on its edges.
  const bool vertices =
      columns % 2 == 1 && std::min(columns, rows) > 1 && std::fmod(extent->width.value * 4, columns - 1) == 0;
  const int spare = vertices ? 1 : 0;
  Heights heights{columns, rows, {}, extent->width / (columns - spare), extent->height / (rows - spare), {}};
  if (std::abs(heights.cell_x / heights.cell_z - 1) > 0.01)
    throw FormatError("its aspect ratio is not that of the map");
  heights.north_west = {extent->rect().west + heights.cell_x * (0.5 - 0.5 * spare),
                        extent->rect().north - heights.cell_z * (0.5 - 0.5 * spare)};
  const std::vector<std::uint16_t> levels = decode_16_bits(file.bytes());
  heights.samples.assign(levels.begin(), levels.end());
  return heights;
}

void flip_rows(Heights& heights) {
  const auto row = [&](int number) {
    return heights.samples.begin() + std::ptrdiff_t{number} * heights.columns;
  };
  for (int top = 0; top < heights.rows / 2; ++top)
    std::swap_ranges(row(top), row(top + 1), row(heights.rows - 1 - top));
}

}  // namespace

Heights parse_ascii_grid(std::string_view text) {
  Words words(text);
  if (words.next().empty()) throw FormatError("it is empty");
  const Header header(words);
  const auto count_of = [&](const char* key) {
    return static_cast<int>(header.get(key, 1, limits::picture_side));
  };
  Heights heights{count_of("ncols"), count_of("nrows"), {}, header.cell("dx"), header.cell("dy"), {}};
  heights.north_west = {header.first_centre("x", heights.cell_x),
                        header.first_centre("y", heights.cell_z) + heights.cell_z * (heights.rows - 1)};

  const std::size_t count = PixelSize{heights.columns, heights.rows}.area();
  heights.samples.reserve(std::min(count, text.size() / 2));
  for (; heights.samples.size() < count; words.advance()) {
    const double value = words.number();
    if (!header.is_no_data(value) && std::abs(value) > highest)
      words.fail(fmt::format("{} is beyond the limit of {}", value, highest));
    heights.samples.push_back(header.is_no_data(value) ? std::numeric_limits<float>::quiet_NaN()
                                                       : static_cast<float>(value));
  }
  if (!words.next().empty()) words.fail("there are more heights than ncols times nrows");
  return heights;
}

std::optional<Heights> read_heights(const HeightReading& options, const std::optional<Extent>& extent,
                                    Reporter& /*reporter*/) {
  if (!options.file) return std::nullopt;
  const std::filesystem::path& path = *options.file;
  try {
    const bool is_png = text_of(read_file_start(path, png_signature.size())) == png_signature;
    Heights heights = is_png ? heights_from_png(path, extent, options.scale.has_value())
                             : parse_ascii_grid(read_text_file(path, limits::data_file_bytes));
    for (float& sample : heights.samples)
      sample = static_cast<float>(sample * options.scale.value_or(1) + options.offset.value);
    if (options.flip) flip_rows(heights);
    return heights;
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), "Export the heights again, as an Esri .asc grid or a 16-bit PNG");
  }
}

}  // namespace tilewright

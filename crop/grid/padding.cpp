#include "crop/grid/padding.hpp"

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/image/image_matrix.hpp"
#include "core/parallel.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr int padding_version = 1;  ///< Raise it when the same pictures give another padding.

/// The thresholds for telling repeated padding from the map. A change is the difference between two columns.
struct PaddingSettings {
  int lossy_block = 16;  ///< A lossy format smears the map's edge over at most this many pixels.
  /// Shorter repeats are common in enlarged pictures, so they count only for a naming that is known to pad.
  int min_repeat = 32;
  double min_straight_share = 0.5;  ///< The share of a side that the map's last opaque column must fill.
  double typical_quantile = 0.6;    ///< The typical change, among those near the edge.
  double faint_ratio = 0.4;         ///< A change under this share of the typical one is smear.
  double block_edge_ratio = 0.8;    ///< One under this share may be left by block compression.
};
constexpr PaddingSettings padding_search;

enum class Side { west, east, south, north };

/// One side's pictures, turned so that outward is to the right and summed along the side.
struct SideProfile {
  std::vector<double> changes;  ///< How much each column differs from the one before.
  std::vector<double> shown;    ///< How many of each column's pixels are not transparent.
  double streaks = 0;           ///< How many pixels of the last column differ from the one above.
  double length = 0;
  bool is_lossy = false;

  void add(const SideProfile& more) {
    std::ranges::transform(changes, more.changes, changes.begin(), std::plus());
    std::ranges::transform(shown, more.shown, shown.begin(), std::plus());
    streaks += more.streaks;
    length += more.length;
    is_lossy |= more.is_lossy;
  }
};

SideProfile profile_of(const PictureFile& file, Side side, Alpha alpha) {
  const Image image = file.read_all(alpha);
  const bool is_turned = side == Side::south || side == Side::north;
  cv::Mat picture = is_turned ? cv::Mat(as_matrix(image).t()) : as_matrix(image).clone();
  if (side == Side::west || side == Side::north) cv::flip(picture, picture, 1);

  const auto columns = static_cast<std::size_t>(picture.cols);
  SideProfile profile{std::vector<double>(columns), std::vector<double>(columns), 0, 1.0 * picture.rows,
                      file.type() == PictureType::jpeg};
  const int channels = picture.channels();
  const auto distance = [](const std::uint8_t* a, const std::uint8_t* b) {
    return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
  };
  for (int y = 0; y < picture.rows; ++y) {
    const std::uint8_t* pixel = picture.ptr(y);
    for (std::size_t x = 0; x < columns; ++x, pixel += channels) {
      if (x > 0) profile.changes[x] += distance(pixel, pixel - channels);
      profile.shown[x] += channels == Image::rgb || pixel[3] > 0 ? 1 : 0;
    }
    if (y > 0 && distance(picture.ptr(y, picture.cols - 1), picture.ptr(y - 1, picture.cols - 1)) > 0)
      ++profile.streaks;
  }
  return profile;
}

/// The fewest and most columns of a side's pictures that may be map.
struct MapColumns {
  int least = 0;
  int likeliest = 0;
  int most = 0;
};

int columns_before_run(const std::vector<double>& values) {
  return static_cast<int>(
      std::find_if(values.rbegin(), values.rend(), [](double value) { return value > 0; }).base() -
      values.begin());
}

int longest_blank_run(std::span<const double> changes) {
  int longest = 0;
  int run = 0;
  for (const double change : changes) longest = std::max(longest, run = change > 0 ? 0 : run + 1);
  return longest;
}

std::optional<MapColumns> before_transparency(const SideProfile& profile) {
  const int end = columns_before_run(profile.shown);
  // Padding has a straight edge, unlike an island's coast. It need not fill the side, since the corner
  // pictures may be padded too.
  if (end == 0 || end == std::ssize(profile.shown) ||
      profile.shown[static_cast<std::size_t>(end - 1)] < padding_search.min_straight_share * profile.length)
    return std::nullopt;
  return MapColumns{end, end, end};
}

std::optional<MapColumns> before_repeats(const SideProfile& profile, bool is_expected) {
  const int width = static_cast<int>(profile.changes.size());
  const int end = columns_before_run(profile.changes);
  const std::span<const double> map = std::span(profile.changes).first(static_cast<std::size_t>(end));
  const int blank = longest_blank_run(map.subspan(std::min<std::size_t>(1, map.size())));
  const bool has_streaks = profile.streaks > profile.length / 8;
  if (end == width || (!is_expected && (end == 0 || !has_streaks ||
                                        width - end < std::max(padding_search.min_repeat, 4 * blank))))
    return std::nullopt;
  if (!has_streaks || end == 0) return MapColumns{end, width, width};

  const std::span<const double> near_edge =
      map.last(std::min<std::size_t>(map.size(), std::size_t{3} * padding_search.lossy_block));
  const double typical =
      quantile(std::vector(near_edge.begin(), near_edge.end()), padding_search.typical_quantile);
  const auto is_faint = [&](int columns) {
    return map[static_cast<std::size_t>(columns - 1)] < padding_search.faint_ratio * typical;
  };
  int clear = end;
  while (clear > std::max(1, end - padding_search.lossy_block) && is_faint(clear)) --clear;
  // A texture that was block-compressed once differs from its own padding for one column.
  const bool may_be_one_less = end % 4 == 1 && map.back() < padding_search.block_edge_ratio * typical;
  return MapColumns{std::min(clear, may_be_one_less ? end - 1 : end), profile.is_lossy ? clear : end,
                    end + blank + (is_faint(end) ? padding_search.lossy_block / 2 : 0)};
}

class PaddingSearch {
 public:
  PaddingSearch(const GridPictures& pictures, const GridShape& shape, PixelSize frame, Alpha alpha,
                const Run& run)
      : pictures_(pictures), shape_(shape), frame_(frame), alpha_(alpha), run_(run) {}

  /// The fewest, likeliest and most pixels of the outer cells that are map.
  [[nodiscard]] MapColumns kept_at(Side side, bool is_far) const {
    const bool is_turned = side == Side::south || side == Side::north;
    const int pitch = static_cast<int>((is_turned ? shape_.pitch.z : shape_.pitch.x).value);
    const int whole = is_turned ? frame_.height : frame_.width;
    const int before_cell = (whole - pitch + (side == Side::west || side == Side::north ? 1 : 0)) / 2;
    const std::vector<TileIndex> cells = cells_at(side);
    MapColumns found{whole, whole, whole};
    if (const std::optional<int> shorter = is_far ? shorter_side(cells, is_turned, whole) : std::nullopt) {
      found = {*shorter, *shorter, *shorter};
    } else if (is_far || alpha_ == Alpha::keep) {
      found = remembered(cells, side, is_far, whole);
    }
    const auto in_cell = [&](int columns) { return std::clamp(columns - before_cell, 0, pitch); };
    return {in_cell(found.least), in_cell(found.likeliest), in_cell(found.most)};
  }

 private:
  [[nodiscard]] std::vector<TileIndex> cells_at(Side side) const {
    TileRange edge = shape_.cells;
    if (side == Side::west) edge.north_east.x = edge.south_west.x;
    if (side == Side::east) edge.south_west.x = edge.north_east.x;
    if (side == Side::south) edge.north_east.z = edge.south_west.z;
    if (side == Side::north) edge.south_west.z = edge.north_east.z;
    std::vector<TileIndex> cells = edge.tiles();
    std::erase_if(
        cells, [&](TileIndex cell) { return !pictures_.has(cell) || pictures_.picture_of(cell)->is_crop; });
    return cells;
  }

  /// The length that all the pictures of a side are cut to, if they are.
  [[nodiscard]] std::optional<int> shorter_side(const std::vector<TileIndex>& cells, bool is_turned,
                                                int whole) const {
    std::set<int> sides;
    for (const TileIndex cell : cells) {
      try {
        const PixelSize size = pictures_.size_of(cell);
        if (*sides.insert(is_turned ? size.height : size.width).first >= whole) return std::nullopt;
      } catch (const InputError&) {
        continue;  // The damage is reported when the picture's tile is made.
      }
    }
    return sides.size() == 1 ? std::optional(*sides.begin()) : std::nullopt;
  }

  [[nodiscard]] MapColumns remembered(const std::vector<TileIndex>& cells, Side side, bool is_far,
                                      int whole) const {
    Digest key = key_of(padding_version, is_far, whole, alpha_, pictures_.files().naming.is_padded);
    for (const TileIndex cell : cells)
      key = key_of(key, pictures_.digest_at(pictures_.lattice().camera_of(cell)).value_or(Digest{}));
    const Digest slot = key_of("padding", side);
    const std::string known = pictures_.journal().recall(slot, key).value_or("");
    if (const std::vector<std::string_view> words = split(known, ' '); words.size() == 3) {
      const auto number = [&](std::size_t i) {
        return static_cast<int>(parse_integer(words[i]).value_or(whole));
      };
      return {number(0), number(1), number(2)};
    }
    const MapColumns found = measured(cells, side, is_far, whole).value_or(MapColumns{whole, whole, whole});
    pictures_.journal().record(slot, key, fmt::format("{} {} {}", found.least, found.likeliest, found.most));
    return found;
  }

  [[nodiscard]] std::optional<MapColumns> measured(const std::vector<TileIndex>& cells, Side side,
                                                   bool is_far, int whole) const {
    const auto columns = static_cast<std::size_t>(whole);
    SideProfile sum{std::vector<double>(columns), std::vector<double>(columns)};
    const bool may_repeat = is_far && alpha_ == Alpha::ignore;
    bool reaches_end = false;
    std::mutex mutex;
    parallel_for(cells.size(), run_.jobs, [&](std::size_t i) {
      std::unique_lock lock(mutex);
      if (reaches_end) return;
      lock.unlock();
      try {
        const SideProfile profile = profile_of(pictures_.file_of(cells[i]), side, alpha_);
        lock.lock();
        if (profile.changes.size() == columns) sum.add(profile);
        reaches_end = (may_repeat ? sum.changes : sum.shown).back() > 0;
      } catch (const InputError&) {
        return;  // The damage is reported when the picture's tile is made.
      }
    });
    if (sum.length == 0) return std::nullopt;
    return may_repeat ? before_repeats(sum, pictures_.files().naming.is_padded) : before_transparency(sum);
  }

  const GridPictures& pictures_;
  const GridShape& shape_;
  PixelSize frame_;
  Alpha alpha_;
  const Run& run_;
};

/// Chooses among the lengths that the map could have. The likeliest makes a pixel a round length of ground,
/// and the next likeliest is a round number of pixels.
int likeliest_length(const MapColumns& range, std::optional<Metres> ground) {
  const auto is_possible = [&](double length) {
    return length >= range.least && length <= range.most && length == std::round(length);
  };
  for (int power = -6; ground && power <= 6; ++power) {
    if (is_possible(std::ldexp(ground->value, power)))
      return static_cast<int>(std::ldexp(ground->value, power));
  }
  for (int unit = 1 << 16; unit >= 256; unit /= 2) {
    if (is_possible(range.most - range.most % unit)) return range.most - range.most % unit;
  }
  return range.likeliest;
}

}  // namespace

Padding find_padding(const GridPictures& pictures, const GridShape& shape, PixelSize frame, Alpha alpha,
                     const std::optional<Extent>& extent, const Run& run) {
  const PaddingSearch search(pictures, shape, frame, alpha, run);
  const bool is_south_far = pictures.lattice().first_row == FirstRow::north;
  const PerAxis<int> pitch{static_cast<int>(shape.pitch.x.value), static_cast<int>(shape.pitch.z.value)};
  const PerAxis<int> near{
      pitch.x - search.kept_at(Side::west, false).likeliest,
      pitch.z - search.kept_at(is_south_far ? Side::north : Side::south, false).likeliest};
  const PerAxis<int> whole{pitch.x * shape.cells.columns() - near.x, pitch.z * shape.cells.rows() - near.z};
  const auto lengths = [](MapColumns kept, int before) {
    return MapColumns{before + std::max(1, kept.least), before + std::max(1, kept.likeliest),
                      before + std::max(1, kept.most)};
  };
  PerAxis<MapColumns> range{
      lengths(search.kept_at(Side::east, true), whole.x - pitch.x),
      lengths(search.kept_at(is_south_far ? Side::south : Side::north, true), whole.z - pitch.z)};

  // The games' terrains are square, so land at one edge also settles the other.
  const MapColumns both{std::max(range.x.least, range.z.least),
                        std::min(range.x.likeliest, range.z.likeliest), std::min(range.x.most, range.z.most)};
  if (pictures.files().naming.is_padded && both.least <= both.likeliest &&
      (!extent || extent->width == extent->height))
    range = {both, both};

  const int east = whole.x - likeliest_length(range.x, extent ? std::optional(extent->width) : std::nullopt);
  const int far = whole.z - likeliest_length(range.z, extent ? std::optional(extent->height) : std::nullopt);
  return {near.x, east, is_south_far ? far : near.z, is_south_far ? near.z : far};
}

}  // namespace tilewright

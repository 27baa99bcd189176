#include "export/mosaic.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/image/formats/vips_picture.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/shots/screenshot_name.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

struct OutputFormat {
  std::string_view extension;
  PictureType type;
  int most_side;
};

constexpr std::array<OutputFormat, 6> output_formats{
    {{".png", PictureType::png, limits::streamed_picture_side},
     {".jpg", PictureType::jpeg, 65'500},
     {".jpeg", PictureType::jpeg, 65'500},
     {".tif", PictureType::tiff, limits::streamed_picture_side},
     {".tiff", PictureType::tiff, limits::streamed_picture_side},
     {".webp", PictureType::webp, 16'383}}};

OutputFormat format_for(const std::filesystem::path& output) {
  const auto* const format =
      std::ranges::find(output_formats, lower_case(to_text(output.extension())), &OutputFormat::extension);
  if (format == output_formats.end()) throw UsageError("--output must end in .png, .jpg, .tif or .webp");
  return *format;
}

WorldRect area_to_show(const Manifest& site, const std::optional<WorldRect>& region) {
  std::optional<WorldRect> wanted = region;
  for (const TileAddress tile : region ? std::vector<TileAddress>{} : site.tiles()) {
    if (site.lod_of(tile) > 0) continue;
    const WorldRect more = site.ground_of(tile);
    wanted = more.joined(wanted.value_or(more));
  }
  if (const std::optional<WorldRect> area = wanted.value_or(site.bounds).overlap(site.bounds)) return *area;
  const auto [west, south, east, north] = site.bounds;
  throw Error(fmt::format("the region lies outside the site's bounds, {},{},{},{}", west.value, south.value,
                          east.value, north.value),
              "Check --region: it is west, south, east, north in metres");
}

/// The mosaic's area, rounded to the pixels of one level.
class Frame {
 public:
  Frame(const Manifest& site, const WorldRect& area, int lod)
      : lod_(lod), pixel_(site.grid.step * (1 << lod) / site.grid.tile_size) {
    const WorldPoint corner = site.xyz_origin.value_or(site.grid.origin);
    // An odd crop puts edges exactly between two pixels, and rounding error must not part their fates.
    const auto snapped = [&](Metres edge, Metres from) {
      return from + pixel_ * std::floor((edge - from) / pixel_ + 0.499);
    };
    ground_ = {snapped(area.west, corner.x), snapped(area.south, corner.z), snapped(area.east, corner.x),
               snapped(area.north, corner.z)};
    ground_.east = std::max(ground_.east, ground_.west + pixel_);
    ground_.north = std::max(ground_.north, ground_.south + pixel_);
  }

  [[nodiscard]] PixelRect place_of(const WorldRect& ground) const {
    const auto pixels = [&](Metres length) {
      return static_cast<int>(std::clamp(std::round(length / pixel_), -1e9, 1e9));
    };
    return {pixels(ground.west - ground_.west), pixels(ground_.north - ground.north),
            pixels(ground.east - ground.west), pixels(ground.north - ground.south)};
  }
  [[nodiscard]] PixelSize size() const { return place_of(ground_).size(); }
  [[nodiscard]] int longer_side() const { return std::max(size().width, size().height); }
  [[nodiscard]] int lod() const { return lod_; }
  [[nodiscard]] Metres pixel() const { return pixel_; }
  [[nodiscard]] const WorldRect& ground() const { return ground_; }

 private:
  int lod_;
  Metres pixel_;
  WorldRect ground_;
};

Frame choose_frame(const Manifest& site, const MosaicOptions& options) {
  int coarsest = 0;
  for (const TileAddress tile : site.tiles()) coarsest = std::max(coarsest, site.lod_of(tile));
  if (options.lod > coarsest)
    throw Error(fmt::format("the site has no LOD {}", *options.lod),
                fmt::format("Give --lod from 0 to {}", coarsest));

  const WorldRect area = area_to_show(site, options.region);
  Frame frame(site, area, options.lod.value_or(0));
  while (!options.lod && frame.longer_side() > MosaicOptions::default_side && frame.lod() < coarsest)
    frame = {site, area, frame.lod() + 1};
  return frame;
}

/// The picture's rows, from strips that are each a row of tiles.
class Strips {
 public:
  Strips(const PublishedTiles& site, const Frame& frame, int jobs)
      : site_(site), size_(frame.size()), side_(site.manifest().grid.tile_size), jobs_(jobs) {
    const Manifest& manifest = site.manifest();
    for (const TileAddress tile : manifest.tiles()) {
      const PixelRect place = frame.place_of(manifest.ground_of(tile));
      if (manifest.lod_of(tile) != frame.lod() || place.right() <= 0 || place.left >= size_.width) continue;
      tiles_[place.top].emplace_back(tile, place.left);
      phase_ = (place.top % side_ - side_) % side_;
    }
  }

  const std::uint8_t* row(int y) {
    const int top = y - (y - phase_) % side_;
    if (!strips_.contains(top)) {
      std::erase_if(strips_, [&](const auto& strip) { return std::abs(strip.first - top) > side_; });
      strips_[top] = strip_at(top);
    }
    return strips_[top].at(0, y - top);
  }

 private:
  Image strip_at(int top) {
    if (is_stop_requested()) throw Interrupted();
    Image strip({size_.width, side_}, Image::rgb);
    for (int x = 0; x < size_.width; ++x) std::ranges::copy(site_.manifest().background, strip.at(x, 0));
    for (int y = 1; y < side_; ++y) std::copy_n(strip.at(0, 0), strip.row_bytes(), strip.at(0, y));

    const std::vector<std::pair<TileAddress, int>>& tiles = tiles_[top];
    parallel_for(tiles.size(), jobs_, [&](std::size_t i) {
      const auto [address, left] = tiles[i];
      const Image tile = site_.picture(address);
      const int first = std::max(left, 0);
      const int count = std::min(left + side_, size_.width) - first;
      for (int y = 0; y < side_; ++y)
        std::copy_n(tile.at(first - left, y), count * Image::rgb, strip.at(first, y));
    });
    return strip;
  }

  const PublishedTiles& site_;
  PixelSize size_;
  int side_;
  int jobs_;
  int phase_ = 0;  ///< The top of the first strip, which is at or above the picture's.
  std::map<int, std::vector<std::pair<TileAddress, int>>> tiles_;  ///< Tiles and left edges, by top edge.
  std::map<int, Image> strips_;
};

/// A world file's extension is the first and last letters of the picture's, and a w.
std::filesystem::path world_file_for(std::filesystem::path picture) {
  const std::string extension = lower_case(to_text(picture.extension()));
  return picture.replace_extension(std::string{extension[1], extension.back(), 'w'});
}

/// Refuses to write over a file that is named like a screenshot. An earlier mosaic of such a name is known by
/// its world file.
void refuse_to_replace_screenshot(const std::filesystem::path& picture) {
  if (parse_screenshot_name(to_text(picture.filename())) && status_of(picture) &&
      !status_of(world_file_for(picture)))
    throw Error(picture, "looks like a screenshot, and would be lost", "Give -o another name");
}

/// Writes the world file, whose position is that of the first pixel's centre.
std::filesystem::path write_world_file(const std::filesystem::path& picture, const Frame& frame) {
  std::filesystem::path path = world_file_for(picture);
  const Metres pixel = frame.pixel();
  write_file(path, bytes_of(fmt::format("{}\n0\n0\n{}\n{}\n{}\n", pixel.value, -pixel.value,
                                        (frame.ground().west + pixel / 2.0).value,
                                        (frame.ground().north - pixel / 2.0).value)));
  return path;
}

}  // namespace

MosaicReport write_mosaic(const PublishedTiles& site, const MosaicOptions& options, const Run& run) {
  refuse_to_replace_screenshot(options.output);
  const OutputFormat format = format_for(options.output);
  const Frame frame = choose_frame(site.manifest(), options);
  if (frame.longer_side() > format.most_side) {
    throw Error(options.output,
                fmt::format("would be {} pixels, and the limit for {} is {} a side", to_text(frame.size()),
                            format.extension, format.most_side),
                "Give a higher --lod or a smaller --region, or write .tif");
  }

  Strips strips(site, frame, run.jobs);
  StagedFile file(options.output);
  Progress progress(run.reporter, "Writing rows", static_cast<std::size_t>(frame.size().height));
  int rows_done = 0;
  try {
    save_streamed(file.path_to_write(), format.type, frame.size(), options.quality, [&](int y) {
      for (; rows_done <= y; ++rows_done) progress.advance();
      return strips.row(y);
    });
  } catch (const FormatError& error) {
    throw Error(options.output, error.what(), "Check the path, its permissions and the free space");
  }
  file.finish();
  return {frame.lod(), frame.size(), frame.ground(), frame.pixel().value,
          write_world_file(options.output, frame)};
}

}  // namespace tilewright

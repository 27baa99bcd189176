#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/image/formats/tiff_tags.hpp"
#include "core/image/formats/unsupported_picture.hpp"
#include "core/io/file_reader.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"
#include "world/terrain/heights.hpp"
#include "world/terrain/no_data.hpp"
#include "world/terrain/placing.hpp"
#include "world/terrain/raster_heights.hpp"
#include "world/terrain/reforger_terrain.hpp"
#include "world/terrain/text_heights.hpp"

namespace tilewright {
namespace {

enum class HeightsForm { text, png, tiff, raw, reforger };

constexpr const char* export_heights_again =
    "Export the heights again, as an Esri .asc grid, a TIFF or a 16-bit PNG";

HeightsForm form_of_heights(const std::filesystem::path& path) {
  const Bytes start = read_file_start(path, 64);
  const std::string extension = lower_case(to_text(path.extension()));
  // Bare samples can start with any signature, so their name comes first.
  if (extension == ".r16" || extension == ".raw") return HeightsForm::raw;
  if (is_reforger_terrain(start) || extension == ".terr") return HeightsForm::reforger;
  const std::optional<PictureType> type = type_in_signature(start);
  if (type == PictureType::png) return HeightsForm::png;
  if (type == PictureType::tiff) return HeightsForm::tiff;
  const std::optional<std::string_view> other = type ? "a JPEG, WebP, AVIF or BMP" : foreign_format_of(start);
  if (other || extension == ".tga") {
    throw UnsupportedPicture(
        fmt::format("it is {}, from which tilewright reads no heights", other.value_or("a TGA")),
        export_heights_again);
  }
  return HeightsForm::text;
}

bool has_levels(const std::filesystem::path& path, HeightsForm form) {
  constexpr int floating_point = 3;
  if (form != HeightsForm::tiff) return form == HeightsForm::png || form == HeightsForm::raw;
  const FileParts file(path);
  return TiffTags(file).integer(TiffTag::sample_format, 1) != floating_point;
}

Heights read_text_heights(const std::filesystem::path& path, Metres map_west) {
  const std::string text = read_text_file(path, limits::data_file_bytes);
  if (trimmed(text).empty()) throw FormatError("it is empty");
  if (starts_as_ascii_grid(text)) return parse_ascii_grid(text, map_west);
  return parse_xyz(text, map_west);
}

Heights read_as_stored(const std::filesystem::path& path, HeightsForm form,
                       const std::optional<Extent>& extent, Reporter& reporter) {
  const WorldPoint origin = extent.value_or(Extent{}).origin;
  switch (form) {
    case HeightsForm::png:
      return read_height_picture(path, PictureType::png, extent, reporter);
    case HeightsForm::tiff:
      return read_height_picture(path, PictureType::tiff, extent, reporter);
    case HeightsForm::raw:
      return read_raw_heights(path, extent, reporter);
    case HeightsForm::reforger:
      return read_reforger_terrain(path, origin);
    default:
      return read_text_heights(path, origin.x);
  }
}

void convert_to_metres(Heights& heights, const HeightReading& options) {
  for (float& sample : heights.samples) {
    const double metres = sample * options.scale.value_or(1) + options.offset.value;
    if (std::abs(metres) > Heights::highest.value)
      throw FormatError(
          fmt::format("a height of {} m is beyond the limit of {}", metres, Heights::highest.value));
    sample = static_cast<float>(metres);
  }
}

}  // namespace

bool holds_levels(const std::filesystem::path& path) {
  try {
    return has_levels(path, form_of_heights(path));
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), remedy_for(error, export_heights_again));
  }
}

std::optional<Heights> read_heights(const HeightReading& options, const std::optional<Extent>& extent,
                                    Reporter& reporter) {
  if (!options.file) return std::nullopt;
  const std::filesystem::path& path = *options.file;
  try {
    const HeightsForm form = form_of_heights(path);
    if (!options.scale && has_levels(path, form)) {
      throw UsageError(to_text(path) +
                       " holds whole numbers, so --height-scale must give the metres for each, which is 1 if "
                       "they are metres");
    }
    Heights heights = read_as_stored(path, form, extent, reporter);
    for (const auto& [mark, count] : clear_customary_marks(heights.samples, !options.scale))
      reporter.note(
          fmt::format("{}: {} is taken for no data, in {}", to_text(path), mark, counted(count, "cell")));
    convert_to_metres(heights, options);
    if (options.flip) flip_rows(heights);
    if (extent) warn_if_heights_miss(heights, path, extent->rect(), reporter);
    return heights;
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), remedy_for(error, export_heights_again));
  }
}

}  // namespace tilewright

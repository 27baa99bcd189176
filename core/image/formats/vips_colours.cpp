#include "core/image/formats/vips_colours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/image/formats/tiff_tags.hpp"
#include "core/text/text.hpp"

namespace tilewright::vips {
namespace {

enum Photometric { white_is_zero = 0, black_is_zero = 1, palette = 3 };

bool is_8_or_16_bits(const ImageRef& image) {
  return image->BandFmt == VIPS_FORMAT_UCHAR || image->BandFmt == VIPS_FORMAT_USHORT;
}

/// The colour of a palette's entry as libvips decodes it, which is in 8 bits unless the indices have more.
std::vector<double> palette_colour(const TiffTags& tags, double number, const ImageRef& colour) {
  const std::vector<double> map = tags.numbers(TiffTag::colour_map);
  const std::size_t count = map.size() / 3;
  if (!(number >= 0 && number < static_cast<double>(count))) return {};
  const bool is_shifted = colour->BandFmt == VIPS_FORMAT_UCHAR && std::ranges::max(map) > 255;
  std::vector<double> levels;
  for (std::size_t band = 0; band < static_cast<std::size_t>(std::min(colour->Bands, 3)); ++band)
    levels.push_back(
        std::floor(map[band * count + static_cast<std::size_t>(number)] / (is_shifted ? 256 : 1)));
  return levels;
}

/// A mask that is 255 where a TIFF has data, and 0 where every band is NaN or GDAL's no-data value. Null if
/// the file can have neither.
ImageRef data_mask(const ImageRef& colour, const TiffTags& tags) {
  ImageRef has_data;
  if (vips_band_format_isfloat(colour->BandFmt) != 0) has_data = combine(colour, colour, vips_equal);
  std::vector<double> levels;
  if (const std::optional<double> value = tags.no_data(); value && !std::isnan(*value)) {
    constexpr double largest = std::numeric_limits<float>::max();
    levels = {colour->BandFmt == VIPS_FORMAT_FLOAT ? static_cast<float>(std::clamp(*value, -largest, largest))
                                                   : *value};
    const int photometric = tags.integer(TiffTag::photometric, black_is_zero);
    if (photometric == palette) levels = palette_colour(tags, *value, colour);
    if (photometric == white_is_zero && is_8_or_16_bits(colour))
      levels = {(colour->BandFmt == VIPS_FORMAT_UCHAR ? 255 : 65'535) - *value};
  }
  if (!levels.empty()) {
    ImageRef differs = call(colour, vips_notequal_const, levels.data(), static_cast<int>(levels.size()));
    has_data = has_data ? combine(has_data, differs, vips_andimage) : std::move(differs);
  }
  return has_data ? call(has_data, vips_bandor) : nullptr;
}

/// `image` where `mask` is set, and zero elsewhere.
ImageRef masked(const ImageRef& image, const ImageRef& mask) {
  const ImageRef zero(vips_image_new_from_image1(image.get(), 0));
  VipsImage* result = nullptr;
  if (!zero || vips_ifthenelse(mask.get(), image.get(), zero.get(), &result, nullptr) != 0)
    fail("libvips cannot convert the picture");
  return ImageRef(result);
}

/// Guesses the white level of a TIFF of floats or of wide or signed integers, which states none. It is the
/// first common level that roughly holds the brightest sample. This costs a pass over the file.
double white_of_tiff(const FileParts& file) {
  constexpr double overshoot = 4;  // Highlights and resampling pass the white.
  ImageRef colour = sort_bands(load(file, PictureType::tiff), file, PictureType::tiff).colour;
  if (const ImageRef mask = data_mask(colour, TiffTags(file))) colour = masked(colour, mask);
  double brightest = 0;
  if (vips_max(colour.get(), &brightest, nullptr) != 0) fail_to_decode(file, PictureType::tiff);
  for (const double white : {1, 255, 65'535}) {
    if (brightest <= white * overshoot) return white;
  }
  return std::numeric_limits<std::uint32_t>::max();
}

ImageRef to_16_bits(const ImageRef& image, double white) {
  return call(call(image, vips_linear1, 65'535 / white, 0.5), vips_cast, VIPS_FORMAT_USHORT);
}

ImageRef to_8_bits(const ImageRef& image) { return call(image, vips_cast, VIPS_FORMAT_UCHAR, "shift", TRUE); }

/// Sets the interpretation of the bands, which libvips may have guessed wrongly from their number or format.
ImageRef labelled(const ImageRef& colour) {
  const bool is_deep = colour->BandFmt == VIPS_FORMAT_USHORT;
  const VipsInterpretation grey = is_deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  const VipsInterpretation rgb = is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  const VipsInterpretation meaning = colour->Bands == 4   ? VIPS_INTERPRETATION_CMYK
                                     : colour->Bands == 3 ? rgb
                                                          : grey;
  return call(colour, vips_copy, "interpretation", meaning);
}

/// The embedded ICC profile, which is empty if there is none.
ByteView profile_of(const ImageRef& image) {
  const void* profile = nullptr;
  std::size_t length = 0;
  if (vips_image_get_typeof(image.get(), VIPS_META_ICC_NAME) != 0)
    vips_image_get_blob(image.get(), VIPS_META_ICC_NAME, &profile, &length);
  return {static_cast<const std::uint8_t*>(profile), length};
}

ImageRef through_profile(const ImageRef& colour) {
  return call(labelled(colour), vips_icc_transform, "srgb", "embedded", TRUE, "depth", 8);
}

/// Most profiles are some spelling of sRGB. Passing through one would only add rounding errors.
bool is_like_srgb(const ImageRef& colour) {
  constexpr int rounding = 2;
  constexpr int steps = 6;
  constexpr int count = steps * steps * steps;
  std::vector<std::uint8_t> levels;
  for (int i = 0; i < count; ++i) {
    for (int band = 0, rest = i; band < colour->Bands; ++band, rest /= steps)
      levels.push_back(static_cast<std::uint8_t>(rest % steps * 255 / (steps - 1)));
  }
  const ImageRef chart(
      vips_image_new_from_memory(levels.data(), levels.size(), count, 1, colour->Bands, VIPS_FORMAT_UCHAR));
  if (!chart) fail("libvips cannot convert the picture");
  const ByteView profile = profile_of(colour);
  vips_image_set_blob_copy(chart.get(), VIPS_META_ICC_NAME, profile.data(), profile.size());
  const ImageRef changes = call(combine(through_profile(chart), chart, vips_subtract), vips_abs);
  double most = 0;
  return vips_max(changes.get(), &most, nullptr) == 0 && most <= rounding;
}

/// Converts 8- or 16-bit colours to sRGB. For CMYK, libvips uses the picture's profile or else a generic one.
ImageRef to_srgb(const ImageRef& colour, Profile profile, std::vector<std::string>& remarks) {
  const ByteView own = profile_of(colour);
  if (!own.empty() && profile == Profile::apply && colour->Type != VIPS_INTERPRETATION_CMYK) {
    if (vips_icc_is_compatible_profile(labelled(colour).get(), own.data(), own.size()) == 0) {
      remarks.emplace_back("its colour profile is damaged or does not fit it, and is ignored");
    } else if (!is_like_srgb(colour)) {
      return through_profile(colour);
    }
  }
  const ImageRef levels = labelled(to_8_bits(colour));
  return call(call(levels, vips_colourspace, VIPS_INTERPRETATION_sRGB), vips_cast, VIPS_FORMAT_UCHAR);
}

/// Converts Lab and XYZ to sRGB, since their samples have ranges of their own. Other images stay as they are.
ImageRef in_device_colours(ImageRef image) {
  const bool is_measured = image->Type == VIPS_INTERPRETATION_LABQ ||
                           image->Type == VIPS_INTERPRETATION_LABS ||
                           image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_XYZ;
  return is_measured ? call(image, vips_colourspace, VIPS_INTERPRETATION_sRGB) : std::move(image);
}

}  // namespace

Bands sort_bands(const ImageRef& image, const FileParts& file, PictureType type) {
  int colours = image->Type == VIPS_INTERPRETATION_CMYK ? 4 : image->Bands >= 3 ? 3 : 1;
  int alpha = colours;
  if (type == PictureType::tiff) {
    // libvips takes any further band for alpha. In a TIFF it may as well be infrared or a saved selection.
    const std::vector<double> extras = TiffTags(file).numbers(TiffTag::extra_samples);
    const auto is_alpha = [](double meaning) { return meaning == 1 || meaning == 2; };
    alpha = image->Bands - static_cast<int>(extras.end() - std::ranges::find_if(extras, is_alpha));
    if (alpha < colours) colours = 1;
  }
  const bool has_alpha = alpha > 0 && alpha < image->Bands;
  return {bands_of(image, 0, colours), has_alpha ? bands_of(image, alpha, 1) : nullptr,
          image->Bands - colours - (has_alpha ? 1 : 0)};
}

Converted load_as_rgb(const FileParts& file, PictureType type, Alpha alpha, Profile profile,
                      JpegWarnings warnings) {
  Bands bands = sort_bands(in_device_colours(load(file, type, warnings)), file, type);
  Converted converted;
  if (bands.unused > 0) {
    converted.remarks.push_back(fmt::format("it has {} besides colour and alpha, which the map leaves out",
                                            counted(static_cast<std::uint64_t>(bands.unused), "band")));
  }
  ImageRef mask = type == PictureType::tiff ? data_mask(bands.colour, TiffTags(file)) : nullptr;
  if (!is_8_or_16_bits(bands.colour)) {
    const double white = white_of_tiff(file);
    if (white != 1)
      converted.remarks.push_back(fmt::format("its samples are assumed to run from 0 to {}", white));
    bands.colour = to_16_bits(mask ? masked(bands.colour, mask) : std::move(bands.colour), white);
    if (bands.alpha) bands.alpha = to_16_bits(bands.alpha, white);
  }
  converted.image = to_srgb(bands.colour, profile, converted.remarks);
  if (alpha == Alpha::ignore) return converted;

  ImageRef opacity = bands.alpha ? to_8_bits(bands.alpha) : nullptr;
  if (mask) opacity = opacity ? combine(opacity, mask, vips_andimage) : std::move(mask);
  if (opacity) converted.image = combine(converted.image, opacity, vips_bandjoin2);
  return converted;
}

}  // namespace tilewright::vips

#include "compress/tile_encoder.hpp"

#include <array>

#include "core/image/formats/vips_picture.hpp"
#include "core/image/jpeg/jpeg_writer.hpp"
#include "core/image/png/png_writer.hpp"

namespace tilewright {
namespace {

/// Raise it when the same pixels and settings give other bytes.
constexpr int encoder_version = 1;

Image laid_over(const Image& image, Colour background) {
  Image opaque(image.size(), Image::rgb);
  const std::uint8_t* from = image.at(0, 0);
  std::uint8_t* to = opaque.at(0, 0);
  for (std::size_t i = 0; i < image.size().area(); ++i, from += Image::rgba, to += Image::rgb) {
    const unsigned alpha = from[3];
    for (std::size_t channel = 0; channel < background.size(); ++channel) {
      to[channel] = static_cast<std::uint8_t>(
          (from[channel] * alpha + background[channel] * (255 - alpha) + 127) / 255);
    }
  }
  return opaque;
}

Bytes encode_as_it_is(const Image& image, const Encoding& encoding) {
  const int quality = encoding.quality.value_or(Encoding::default_quality);
  const bool subsample_chroma = encoding.subsample_chroma.value_or(true);
  switch (encoding.format) {
    case TileFormat::png:
      return encode_png(image, PngEffort::compact);
    case TileFormat::webp:
      return encode_webp(image, quality);
    case TileFormat::avif:
      return encode_avif(image, quality, subsample_chroma);
    default:
      return encode_jpeg(image, {quality, subsample_chroma, encoding.progressive});
  }
}

Bytes encode_toned(const Image& image, const Encoding& encoding, Colour background) {
  return image.has_alpha() && !encoding.keeps_alpha ? encode_as_it_is(laid_over(image, background), encoding)
                                                    : encode_as_it_is(image, encoding);
}

bool takes_any_jpeg(const Encoding& encoding) {
  return encoding.format == TileFormat::jpg && !encoding.quality && !encoding.subsample_chroma &&
         !encoding.progressive && encoding.tone == Tone{};
}

}  // namespace

std::string_view extension_of(TileFormat format) {
  constexpr std::array<std::string_view, 4> extensions{"jpg", "png", "webp", "avif"};
  return extensions.at(static_cast<std::size_t>(format));
}

Bytes encode_tile(const TilePixels& pixels, const Encoding& encoding, Colour background) {
  if (!pixels.jpeg.empty() && takes_any_jpeg(encoding)) return pixels.jpeg;
  if (encoding.tone == Tone{}) return encode_toned(pixels.image, encoding, background);
  Image image = pixels.image;
  apply_tone(encoding.tone, image);
  return encode_toned(image, encoding, background);
}

Digest recipe_of(const Encoding& encoding, Colour background) {
  const Tone& tone = encoding.tone;
  const auto& [black, white] = tone.levels;
  const std::string_view task = encoding.keeps_alpha ? "encode with alpha" : "encode";
  return key_of(task, encoder_version, encoding.format, takes_any_jpeg(encoding),
                encoding.quality.value_or(Encoding::default_quality),
                encoding.subsample_chroma.value_or(true), encoding.progressive, black[0], black[1], black[2],
                white[0], white[1], white[2], tone.gamma, tone.brightness, tone.contrast, tone.saturation,
                background);
}

}  // namespace tilewright

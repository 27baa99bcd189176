#include "core/image/formats/picture_type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/image/formats/unsupported_picture.hpp"
#include "core/image/png/png_chunks.hpp"
#include "core/text/text.hpp"

namespace tilewright {

using namespace std::string_view_literals;

namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view mark;
  std::size_t at = 0;
  const char* remedy = "Save it as PNG with an image editor or ImageMagick";
};

constexpr const char* convert_paa = "Convert it to PNG with ImageToPAA or TexView 2, from the game's tools";
constexpr const char* render_drawing = "Export it as PNG at the size that you want, as Inkscape can";

constexpr std::array<ForeignFormat, 21> foreign_formats{{
    {"a GIF", "GIF8"},
    {"a Photoshop file (PSD)", "8BPS"},
    {"a GIMP file (XCF)", "gimp xcf", 0, "Export it from GIMP as PNG"},
    {"a DDS texture", "DDS ", 0, "Convert it to PNG with texconv or GIMP, or an .edds with Workbench"},
    {"a PAA texture", "GGAT", 2, convert_paa},
    {"an OpenEXR picture (EXR)", "\x76\x2F\x31\x01"},
    {"a Radiance HDR picture", "#?RADIANCE"},
    {"a HEIC picture", "ftyphei", 4},
    {"a HEIC picture", "ftyphev", 4},
    {"a HEIC picture", "ftypmif1", 4},
    {"a JPEG XL picture", "\xFF\x0A"},
    {"a JPEG XL picture", "JXL \r\n", 4},
    {"a JPEG 2000 picture", "jP  \r\n", 4},
    {"a JPEG 2000 picture", "\xFF\x4F\xFF\x51"},
    {"a JPEG XR picture", "II\xBC"},
    {"a QOI picture", "qoif"},
    {"a PGM picture", "P5\n"},
    {"a PPM picture", "P6\n"},
    {"a PDF", "%PDF", 0, render_drawing},
    {"an SVG drawing", "<svg", 0, render_drawing},
    {"a ZIP archive", "PK\x03\x04", 0, "Unpack it"},
}};

bool has_mark(ByteView start, std::string_view mark, std::size_t at) {
  return start.size() >= at && text_of(start).substr(at).starts_with(mark);
}

const ForeignFormat* find_foreign_format(ByteView start) {
  for (const ForeignFormat& format : foreign_formats) {
    if (has_mark(start, format.mark, format.at)) return &format;
  }
  return nullptr;
}

[[noreturn]] void refuse_format(const ForeignFormat& format) {
  throw UnsupportedPicture(fmt::format("it is {}, which tilewright does not read", format.name),
                           format.remedy);
}

}  // namespace

std::optional<PictureType> type_in_signature(ByteView start) {
  const std::string_view text = text_of(start);
  const auto has = [&](std::string_view mark, std::size_t at = 0) { return has_mark(start, mark, at); };
  if (has(png_signature)) return PictureType::png;
  if (has("\xFF\xD8\xFF")) return PictureType::jpeg;
  if (has("RIFF") && has("WEBP", 8)) return PictureType::webp;
  if (has("II*\0"sv) || has("MM\0*"sv) || has("II+\0"sv) || has("MM\0+"sv)) return PictureType::tiff;
  // AVIF's brand may come after HEIF's general one.
  if (has("ftyp", 4) && text.substr(0, 32).find("avif") != std::string_view::npos) return PictureType::avif;
  if (has("BM")) return PictureType::bmp;
  return std::nullopt;
}

std::optional<std::string_view> foreign_format_of(ByteView start) {
  const ForeignFormat* format = find_foreign_format(start);
  return format != nullptr ? std::optional(format->name) : std::nullopt;
}

PictureType type_of_picture(ByteView start, std::string_view file_name) {
  if (start.empty()) throw FormatError("the file is empty");
  if (const std::optional<PictureType> type = type_in_signature(start)) return *type;
  if (const ForeignFormat* format = find_foreign_format(start)) refuse_format(*format);
  const std::string name = lower_case(file_name);
  if (name.ends_with(".tga")) return PictureType::tga;
  if (name.ends_with(".paa")) refuse_format({"a PAA texture", "", 0, convert_paa});
  if (name.ends_with(".gz")) refuse_format({"a gzipped picture", "", 0, "Unpack it"});
  if (name.ends_with(".svg")) refuse_format({"an SVG drawing", "", 0, render_drawing});
  throw UnsupportedPicture("it is not a PNG, BMP, TGA, JPEG, WebP, AVIF or TIFF picture",
                           "Check that it is the right file, and save a picture of another kind as PNG");
}

bool is_picture_extension(std::string_view extension) {
  constexpr std::array known{"png"sv,  "bmp"sv,  "tga"sv, "jpg"sv, "jpeg"sv,
                             "webp"sv, "avif"sv, "tif"sv, "tiff"sv};
  return std::ranges::find(known, lower_case(extension)) != known.end();
}

}  // namespace tilewright

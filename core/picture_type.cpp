#include "core/picture_type.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/png_chunks.hpp"
#include "core/text.hpp"

namespace tilewright {

using namespace std::string_view_literals;

PictureType type_of_picture(ByteView start, std::string_view file_name) {
  const std::string_view text = text_of(start);
  const auto has = [&](std::string_view mark, std::size_t at = 0) {
    return text.size() >= at && text.substr(at).starts_with(mark);
  };
  if (text.empty()) throw FormatError("the file is empty");
  if (has(png_signature)) return PictureType::png;
  if (has("\xFF\xD8\xFF")) return PictureType::jpeg;
  if (has("RIFF") && has("WEBP", 8)) return PictureType::webp;
  if (has("II*\0"sv) || has("MM\0*"sv) || has("II+\0"sv) || has("MM\0+"sv)) return PictureType::tiff;
  if (has("ftypavif", 4)) return PictureType::avif;
  if (has("BM")) return PictureType::bmp;
  if (lower_case(file_name).ends_with(".tga")) return PictureType::tga;
  throw FormatError("it is not a PNG, BMP, TGA, JPEG, WebP, AVIF or TIFF picture");
}

bool is_picture_extension(std::string_view extension) {
  constexpr std::array known{"png"sv,  "bmp"sv,  "tga"sv, "jpg"sv, "jpeg"sv,
                             "webp"sv, "avif"sv, "tif"sv, "tiff"sv};
  return std::ranges::find(known, lower_case(extension)) != known.end();
}

}  // namespace tilewright

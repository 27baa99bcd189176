#include "core/image/formats/picture_file.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/image/formats/stb_picture.hpp"
#include "core/image/formats/unsupported_picture.hpp"
#include "core/image/formats/vips_picture.hpp"
#include "core/image/jpeg/jpeg_check.hpp"
#include "core/image/jpeg/plain_jpeg.hpp"
#include "core/image/png/png_extras.hpp"
#include "core/image/png/png_window.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/platform.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// Calls `read`, and turns its FormatError into an InputError that names the file.
template <typename Read>
auto naming_file(const fs::path& path, Read read) {
  try {
    return read();
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), remedy_for(error, "Replace it with a good copy, or shoot it again"));
  }
}

/// Opening a pipe that has a picture's name would wait for ever.
const fs::path& regular_file(const fs::path& path) {
  if (!status_of(path)) throw InputError(path, "is missing, or is not a regular file", "Check the path");
  return path;
}

PixelSize within_limits(PixelSize size) {
  if (std::max(size.width, size.height) > limits::picture_side || size.area() > limits::picture_pixels) {
    throw UnsupportedPicture(
        fmt::format("its header claims {} pixels, and the limit is {} a side and {} million in all",
                    to_text(size), limits::picture_side, limits::picture_pixels / 1'000'000),
        "If it is that large, make it smaller; if not, replace it");
  }
  return size;
}

PictureHeader header_of(const FileParts& file, PictureType type) {
  if (is_for_stb(type)) return {probe_with_stb(file.start(), type)};
  if (type == PictureType::jpeg) {
    if (const std::optional<PixelSize> size = probe_plain_jpeg(file.start())) return {*size};
  }
  if (type != PictureType::png) return probe_with_vips(file, type);
  const PixelSize stored = read_png_header(file.start()).size;
  return read_png_extras(file).is_turned ? probe_with_vips(file, type) : PictureHeader{stored};
}

Image read_with_vips(ByteView file, PictureType type, PixelRect window, Alpha alpha) {
  VipsReader reader(FileParts(file), type, alpha, Profile::ignore);
  Image image = reader.read(window);
  // Without checksums, only decoding to the end shows that a file is whole.
  const int height = reader.size().height;
  if (type != PictureType::png && window.bottom() < height) {
    reader.read({0, window.bottom(), 1, height - window.bottom()});
  }
  return image;
}

/// A failed write can leave zeros in place of a JPEG's end, and libjpeg decodes those without complaint.
void require_end_of_jpeg(std::string_view file) {
  if (file.find("\xFF\xD9", file.rfind("\xFF\xDA")) == std::string_view::npos)
    throw FormatError("the JPEG is cut off before its end marker");
}

Image decode(ByteView file, PictureType type, PixelRect window, Alpha alpha) {
  if (type == PictureType::jpeg) {
    if (std::optional<Image> plain = read_plain_jpeg(file, window)) return *std::move(plain);
    require_end_of_jpeg(text_of(file));
  }
  if (is_for_stb(type)) return StbPicture(file, type, alpha).cropped(window);
  if (type == PictureType::png) {
    const PngChunks png = read_png_chunks(file);
    const bool keep_alpha = alpha == Alpha::keep && png.header.colour_type == PngHeader::rgba;
    const PngExtras extras = read_png_extras(FileParts(file));
    if (png.header.is_plain() && !extras.is_turned && !(alpha == Alpha::keep && extras.has_clear_colour))
      return read_png_window(png, window, keep_alpha ? Image::rgba : Image::rgb);
  }
  return read_with_vips(file, type, window, alpha);
}

}  // namespace

PictureFile::PictureFile(const fs::path& path)
    : PictureFile(path, read_file(regular_file(path), limits::picture_file_bytes)) {}

PictureFile::PictureFile(fs::path path, Bytes bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {
  naming_file(path_, [this] {
    type_ = type_of_picture(bytes_, to_text(path_));
    const PictureHeader header = header_of(FileParts(ByteView(bytes_)), type_);
    size_ = within_limits(header.size);
    is_upright_ = header.is_upright;
  });
}

bool PictureFile::can_pass_through() const {
  const FileParts file(bytes());
  return type_ == PictureType::jpeg && is_upright_ &&
         naming_file(path_, [&] { return is_jpeg_for_browsers(file); });
}

Image PictureFile::read(PixelRect window, Alpha alpha) const {
  if (!window.lies_in(size_)) throw std::logic_error("a window lies outside " + to_text(path_));
  return naming_file(path_, [&] { return without_needless_alpha(decode(bytes_, type_, window, alpha)); });
}

Image read_first_rows(const fs::path& path, int rows) {
  constexpr std::size_t for_other_chunks = 16'384;
  constexpr std::size_t widest_usual_row = 3840 * Image::rgba;
  try {
    Bytes start = read_file_start(regular_file(path), rows * widest_usual_row + for_other_chunks);
    const PixelSize size = within_limits(read_png_header(start).size);
    const PixelRect window{0, 0, size.width, std::min(rows, size.height)};
    if (const std::size_t needed = window.size().area() * Image::rgba + for_other_chunks;
        needed > start.size())
      start = read_file_start(path, needed);
    const PngChunks png = read_png_start(start);
    if (png.header.is_plain() && png.header.size == size &&
        !read_png_extras(FileParts(ByteView(start))).is_turned)
      return read_png_window(png, window, Image::rgb);
  } catch (const FormatError&) {
    // The file is not a PNG, or has long chunks before its pixels, so it is read whole.
  }
  const PictureFile file(path);
  return file.read({0, 0, file.size().width, std::min(rows, file.size().height)});
}

PixelSize probe_picture_size(const fs::path& path) {
  return naming_file(path, [&] {
    const FileParts file(regular_file(path));
    return within_limits(header_of(file, type_of_picture(file.start(), to_text(path))).size);
  });
}

}  // namespace tilewright

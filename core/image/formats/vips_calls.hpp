#pragma once

#include <vips/vips.h>

#include <memory>
#include <string_view>

#include "core/image/formats/file_parts.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/image/formats/vips_picture.hpp"

// Thin wrappers around libvips's C interface. They throw FormatError.
namespace tilewright::vips {

struct Unref {
  void operator()(void* object) const { g_object_unref(object); }
};
using ImageRef = std::unique_ptr<VipsImage, Unref>;

/// Starts libvips, once. Calling it only before the first use spares most runs the loading of its modules.
void start();

[[noreturn]] void fail(std::string_view what);
/// Throws for a failure to decode `file`, and tells an unsupported kind of picture from a damaged one.
[[noreturn]] void fail_to_decode(const FileParts& file, PictureType type);

/// A JPEG has no checksum, so its decoder's warnings are all that shows damage.
enum class JpegWarnings { fail, pass };

/// Opens a file's own samples, turned as its orientation says, without decoding them yet. An upright picture
/// is read once from the top. Any other is decoded whole, into a temporary file if it is large.
ImageRef load(const FileParts& file, PictureType type, JpegWarnings warnings = JpegWarnings::fail);
PictureHeader read_header(const FileParts& file, PictureType type);

/// Runs a libvips operation whose first argument is the input image and whose second is the result.
template <typename Operation, typename... Arguments>
ImageRef call(const ImageRef& image, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (operation(image.get(), &result, arguments..., nullptr) != 0) fail("libvips cannot convert the picture");
  return ImageRef(result);
}

/// Runs a libvips operation that takes two input images.
template <typename Operation, typename... Arguments>
ImageRef combine(const ImageRef& left, const ImageRef& right, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (operation(left.get(), right.get(), &result, arguments..., nullptr) != 0)
    fail("libvips cannot convert the picture");
  return ImageRef(result);
}

inline ImageRef bands_of(const ImageRef& image, int first, int count) {
  return call(image, vips_extract_band, first, "n", count);
}

}  // namespace tilewright::vips

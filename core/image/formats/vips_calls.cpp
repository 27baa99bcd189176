#include "core/image/formats/vips_calls.hpp"

#include <fmt/core.h>

#include <mutex>

#include "core/error.hpp"
#include "core/image/formats/tiff_tags.hpp"
#include "core/image/jpeg/jpeg_check.hpp"
#include "core/io/platform.hpp"
#include "core/text/text.hpp"

namespace tilewright::vips {
namespace {

/// Naming the loader keeps users' files away from the dozens of others, such as PDF and ImageMagick.
const char* loader_for(PictureType type) {
  switch (type) {
    case PictureType::png:
      return "pngload_source";
    case PictureType::jpeg:
      return "jpegload_source";
    case PictureType::webp:
      return "webpload_source";
    case PictureType::avif:
      return "heifload_source";
    default:
      return "tiffload_source";
  }
}

ImageRef load_as_stored(const FileParts& file, PictureType type, JpegWarnings warnings, VipsAccess access) {
  start();
  vips_error_clear();  // An earlier file's warnings must not become this one's hint.
  const std::optional<std::filesystem::path>& path = file.path();
  const std::unique_ptr<VipsSource, Unref> source(
      path ? vips_source_new_from_file(name_for_library(*path).c_str())
           : vips_source_new_from_memory(file.start().data(), file.start().size()));
  // Only a JPEG fails on a warning, since the other decoders warn of harmless tags.
  const VipsFailOn fail_on =
      type == PictureType::jpeg && warnings == JpegWarnings::fail ? VIPS_FAIL_ON_WARNING : VIPS_FAIL_ON_ERROR;
  VipsImage* image = nullptr;
  if (!source ||
      vips_call(loader_for(type), source.get(), &image, "access", access, "fail_on", fail_on, nullptr) != 0) {
    fail_to_decode(file, type);
  }
  return ImageRef(image);
}

/// libvips has one error buffer for all threads, so its words are a hint and may be another file's.
std::string with_hint(std::string_view what) {
  const std::unique_ptr<char, decltype(&g_free)> log(vips_error_buffer_copy(), g_free);
  const std::string_view hint = trimmed(split(log.get(), '\n').front());
  return hint.empty() ? std::string(what) : fmt::format("{} ({})", what, hint);
}

}  // namespace

void start() {
  static std::once_flag once;
  std::call_once(once, [] {
    if (VIPS_INIT("tilewright") != 0) throw Error("libvips does not start", "Install it again");
    vips_concurrency_set(1);
    vips_cache_set_max(0);
    const auto say_nothing = [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {};
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, say_nothing, nullptr);
  });
}

void fail(std::string_view what) { throw FormatError(with_hint(what)); }

void fail_to_decode(const FileParts& file, PictureType type) {
  const std::string cause = with_hint("the picture is damaged or cut off");
  if (type == PictureType::tiff) refuse_rare_tiff(TiffTags(file));
  if (type == PictureType::jpeg) static_cast<void>(is_jpeg_for_browsers(file));  // Throws for a rare kind.
  throw FormatError(cause);
}

ImageRef load(const FileParts& file, PictureType type, JpegWarnings warnings) {
  ImageRef image = load_as_stored(file, type, warnings, VIPS_ACCESS_SEQUENTIAL);
  if (vips_image_get_orientation(image.get()) == 1) return image;
  return call(load_as_stored(file, type, warnings, VIPS_ACCESS_RANDOM), vips_autorot);
}

PictureHeader read_header(const FileParts& file, PictureType type) {
  const ImageRef image = load_as_stored(file, type, JpegWarnings::fail, VIPS_ACCESS_SEQUENTIAL);
  const PixelSize stored{image->Xsize, image->Ysize};
  return {vips_image_get_orientation_swap(image.get()) != 0 ? PixelSize{stored.height, stored.width} : stored,
          vips_image_get_orientation(image.get()) == 1};
}

}  // namespace tilewright::vips

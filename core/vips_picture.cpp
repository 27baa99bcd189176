#include "core/vips_picture.hpp"

#include <fmt/core.h>
#include <vips/vips.h>

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

struct Unref {
  void operator()(void* object) const { g_object_unref(object); }
};
using ImageRef = std::unique_ptr<VipsImage, Unref>;

/// Started on first use, which spares most runs the loading of its modules.
void start_vips() {
  static std::once_flag once;
  std::call_once(once, [] {
    if (VIPS_INIT("tilewright") != 0) throw Error("libvips does not start", "Install it again");
    vips_concurrency_set(1);
    vips_cache_set_max(0);
    const auto say_nothing = [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {};
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, say_nothing, nullptr);
  });
}

/// libvips has one error buffer for all threads, so its words are a hint and may be another file's.
[[noreturn]] void fail(std::string_view what) {
  const std::unique_ptr<char, decltype(&g_free)> log(vips_error_buffer_copy(), g_free);
  const std::string_view hint = trimmed(split(log.get(), '\n').front());
  throw FormatError(hint.empty() ? std::string(what) : fmt::format("{} ({})", what, hint));
}

constexpr std::string_view unreadable = "the picture is damaged or cut off";

/// Naming the loader keeps users' files away from the dozens of others, such as PDF and ImageMagick.
std::string loader_for(PictureType type) {
  switch (type) {
    case PictureType::png:
      return "pngload";
    case PictureType::jpeg:
      return "jpegload";
    case PictureType::webp:
      return "webpload";
    case PictureType::avif:
      return "heifload";
    default:
      return "tiffload";
  }
}

ImageRef load(VipsSource* opened, PictureType type) {
  const std::unique_ptr<VipsSource, Unref> source(opened);
  // A JPEG has no checksum, so its decoder's warnings are all that shows damage. Others warn of harmless
  // tags.
  const VipsFailOn fail_on = type == PictureType::jpeg ? VIPS_FAIL_ON_WARNING : VIPS_FAIL_ON_ERROR;
  VipsImage* image = nullptr;
  if (!source || vips_call((loader_for(type) + "_source").c_str(), source.get(), &image, "access",
                           VIPS_ACCESS_SEQUENTIAL, "fail_on", fail_on, nullptr) != 0) {
    fail(unreadable);
  }
  return ImageRef(image);
}

template <typename Operation, typename... Arguments>
void apply(ImageRef& image, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (operation(image.get(), &result, arguments..., nullptr) != 0)
    fail("the picture's colours are not supported");
  image.reset(result);
}

ImageRef as_8_bit_rgb(ImageRef image, Alpha alpha) {
  if (image->BandFmt != VIPS_FORMAT_UCHAR && image->BandFmt != VIPS_FORMAT_USHORT) {
    throw FormatError("its samples are not unsigned whole numbers of up to 16 bits");
  }
  if (image->BandFmt == VIPS_FORMAT_USHORT) {
    const bool grey = image->Bands < Image::rgb;
    apply(image, vips_cast, VIPS_FORMAT_UCHAR, "shift", TRUE);
    apply(image, vips_copy, "interpretation", grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB);
  }
  if (image->Type != VIPS_INTERPRETATION_sRGB) apply(image, vips_colourspace, VIPS_INTERPRETATION_sRGB);
  if (image->BandFmt != VIPS_FORMAT_UCHAR) apply(image, vips_cast, VIPS_FORMAT_UCHAR);
  const int channels = alpha == Alpha::keep && image->Bands > Image::rgb ? Image::rgba : Image::rgb;
  if (image->Bands != channels) apply(image, vips_extract_band, 0, "n", channels);
  return image;
}

template <typename Saver, typename... Options>
Bytes encode(const Image& image, std::string_view format, Saver saver, Options... options) {
  start_vips();
  const ImageRef input(vips_image_new_from_memory(image.at(0, 0), image.bytes().size(), image.width(),
                                                  image.height(), image.channels(), VIPS_FORMAT_UCHAR));
  void* buffer = nullptr;
  std::size_t length = 0;
  if (!input || saver(input.get(), &buffer, &length, options..., "strip", TRUE, nullptr) != 0) {
    fail(fmt::format("libvips cannot write {}", format));
  }
  const std::unique_ptr<void, decltype(&g_free)> owner(buffer, g_free);
  Bytes file;
  append(file, {static_cast<const std::uint8_t*>(buffer), length});
  return file;
}

/// An exception must not pass through libvips, so it waits here.
struct RowFeed {
  const RowSource& rows;
  std::mutex mutex;
  std::exception_ptr failure;

  static int fill(VipsRegion* region, void* /*sequence*/, void* self, void* /*unused*/, gboolean* /*stop*/) {
    auto& feed = *static_cast<RowFeed*>(self);
    const VipsRect& area = region->valid;
    const std::lock_guard lock(feed.mutex);
    try {
      for (int y = area.top; y < area.top + area.height; ++y) {
        std::copy_n(feed.rows(y) + area.left * Image::rgb, area.width * Image::rgb,
                    VIPS_REGION_ADDR(region, area.left, y));
      }
      return 0;
    } catch (...) {
      feed.failure = std::current_exception();
      return -1;
    }
  }
};

int save(VipsImage* image, const char* name, PictureType type, int quality) {
  // LZW can grow noise by half, and a classic TIFF ends at 4 GB.
  constexpr std::uint64_t most_classic_tiff_bytes = 2'000'000'000;
  switch (type) {
    case PictureType::png:
      return vips_pngsave(image, name, "compression", 2, "filter", VIPS_FOREIGN_PNG_FILTER_UP, "strip", TRUE,
                          nullptr);
    case PictureType::jpeg:  // Optimised coding would hold the whole picture.
      return vips_jpegsave(image, name, "Q", quality, "strip", TRUE, nullptr);
    case PictureType::webp:
      return vips_webpsave(image, name, "Q", quality, "strip", TRUE, nullptr);
    default:
      return vips_tiffsave(image, name, "compression", VIPS_FOREIGN_TIFF_COMPRESSION_LZW, "bigtiff",
                           VIPS_IMAGE_SIZEOF_IMAGE(image) > most_classic_tiff_bytes, nullptr);
  }
}

}  // namespace

struct VipsReader::State {
  ImageRef image;
};

VipsReader::VipsReader(ByteView file, PictureType type, Alpha alpha) : state_(std::make_unique<State>()) {
  start_vips();
  state_->image = as_8_bit_rgb(load(vips_source_new_from_memory(file.data(), file.size()), type), alpha);
}

VipsReader::VipsReader(const std::filesystem::path& path, PictureType type, Alpha alpha)
    : state_(std::make_unique<State>()) {
  start_vips();
  state_->image = as_8_bit_rgb(load(vips_source_new_from_file(to_text(path).c_str()), type), alpha);
}

VipsReader::~VipsReader() = default;

PixelSize VipsReader::size() const { return {state_->image->Xsize, state_->image->Ysize}; }

int VipsReader::channels() const { return state_->image->Bands; }

void VipsReader::for_each_row(PixelRect window, const RowVisitor& take) {
  constexpr int rows_at_once = 16;
  // A region belongs to the thread that made it. Asking one for pixels needs none of libvips's own threads.
  const std::unique_ptr<VipsRegion, Unref> region(vips_region_new(state_->image.get()));
  for (int top = window.top; top < window.bottom(); top += rows_at_once) {
    const VipsRect rows{window.left, top, window.width, std::min(rows_at_once, window.bottom() - top)};
    if (!region || vips_region_prepare(region.get(), &rows) != 0) fail(unreadable);
    for (int y = top; y < top + rows.height; ++y) take(y, VIPS_REGION_ADDR(region.get(), window.left, y));
  }
}

Image VipsReader::read(PixelRect window) {
  Image image(window.size(), channels());
  for_each_row(window, [&](int y, const std::uint8_t* row) {
    std::copy_n(row, image.row_bytes(), image.at(0, y - window.top));
  });
  return image;
}

std::vector<std::uint16_t> decode_16_bits(ByteView png) {
  start_vips();
  ImageRef image = load(vips_source_new_from_memory(png.data(), png.size()), PictureType::png);
  apply(image, vips_extract_band, 0);
  std::vector<std::uint16_t> samples(PixelSize{image->Xsize, image->Ysize}.area());
  const ImageRef target(vips_image_new_from_memory(samples.data(), 2 * samples.size(), image->Xsize,
                                                   image->Ysize, 1, VIPS_FORMAT_USHORT));
  if (image->BandFmt != VIPS_FORMAT_USHORT || !target || vips_image_write(image.get(), target.get()) != 0)
    fail(unreadable);
  return samples;
}

void save_streamed(const std::filesystem::path& path, PictureType type, PixelSize size, int quality,
                   const RowSource& rows) {
  start_vips();
  RowFeed feed{rows};
  const ImageRef image(vips_image_new());
  vips_image_init_fields(image.get(), size.width, size.height, Image::rgb, VIPS_FORMAT_UCHAR,
                         VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
  // libvips takes a name that ends in brackets for options, which a temporary name never does.
  const bool saved = vips_image_pipelinev(image.get(), VIPS_DEMAND_STYLE_THINSTRIP, nullptr) == 0 &&
                     vips_image_generate(image.get(), nullptr, RowFeed::fill, nullptr, &feed, nullptr) == 0 &&
                     save(image.get(), to_text(path).c_str(), type, quality) == 0;
  if (feed.failure) std::rethrow_exception(feed.failure);
  if (!saved) fail("cannot be written");
}

Bytes encode_webp(const Image& image, int quality) {
  return encode(image, "WebP", vips_webpsave_buffer, "Q", quality);
}

Bytes encode_avif(const Image& image, int quality, bool subsample_chroma) {
  constexpr int effort = 2;  // Of 9. The default of 4 takes several times as long to save a few percent.
  return encode(image, "AVIF", vips_heifsave_buffer, "Q", quality, "compression",
                VIPS_FOREIGN_HEIF_COMPRESSION_AV1, "effort", effort, "bitdepth", 8, "subsample_mode",
                subsample_chroma ? VIPS_FOREIGN_SUBSAMPLE_ON : VIPS_FOREIGN_SUBSAMPLE_OFF);
}

}  // namespace tilewright

#include "core/image/formats/vips_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "core/image/formats/vips_colours.hpp"
#include "core/image/jpeg/jpeg_check.hpp"
#include "core/io/platform.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

using vips::fail;
using vips::ImageRef;

template <typename Saver, typename... Options>
Bytes encode(const Image& image, std::string_view format, Saver saver, Options... options) {
  vips::start();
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

/// Feeds rows to libvips. An exception must not unwind through C code, so it is kept here until libvips
/// returns.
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

PictureHeader probe_with_vips(const FileParts& file, PictureType type) {
  return vips::read_header(file, type);
}

struct VipsReader::State {
  using Region = std::unique_ptr<VipsRegion, vips::Unref>;

  FileParts file;
  PictureType type;
  Alpha alpha;
  Profile profile;
  vips::JpegWarnings warnings = vips::JpegWarnings::fail;
  vips::Converted converted = load();

  [[nodiscard]] vips::Converted load() const {
    return vips::load_as_rgb(file, type, alpha, profile, warnings);
  }

  /// A region belongs to the thread that made it. Asking one for pixels needs none of libvips's own threads.
  bool prepare(Region& region, const VipsRect& rows) const {
    if (!region) region.reset(vips_region_new(converted.image.get()));
    return region && vips_region_prepare(region.get(), &rows) == 0;
  }

  void decode(Region& region, const VipsRect& rows) {
    if (prepare(region, rows)) return;
    if (type == PictureType::jpeg && warnings == vips::JpegWarnings::fail) {
      // libvips fails on every warning or on none, so libjpeg is asked which kind this file has.
      vips_error_clear();
      require_valid_jpeg(file);
      region.reset();
      warnings = vips::JpegWarnings::pass;
      converted = load();
      if (prepare(region, rows)) return;
    }
    vips::fail_to_decode(file, type);
  }
};

VipsReader::VipsReader(FileParts file, PictureType type, Alpha alpha, Profile profile)
    : state_(new State{std::move(file), type, alpha, profile}) {}

VipsReader::~VipsReader() = default;

PixelSize VipsReader::size() const {
  return {state_->converted.image->Xsize, state_->converted.image->Ysize};
}

int VipsReader::channels() const { return state_->converted.image->Bands; }

const std::vector<std::string>& VipsReader::remarks() const { return state_->converted.remarks; }

void VipsReader::for_each_row(PixelRect window, const RowVisitor& take) {
  constexpr int rows_at_once = 16;
  State::Region region;
  for (int top = window.top; top < window.bottom(); top += rows_at_once) {
    const VipsRect rows{window.left, top, window.width, std::min(rows_at_once, window.bottom() - top)};
    state_->decode(region, rows);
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

void save_streamed(const std::filesystem::path& path, PictureType type, PixelSize size, int quality,
                   const RowSource& rows) {
  vips::start();
  RowFeed feed{rows};
  const ImageRef image(vips_image_new());
  vips_image_init_fields(image.get(), size.width, size.height, Image::rgb, VIPS_FORMAT_UCHAR,
                         VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
  // libvips takes a name that ends in brackets for options, which a temporary name never does.
  const bool saved = vips_image_pipelinev(image.get(), VIPS_DEMAND_STYLE_THINSTRIP, nullptr) == 0 &&
                     vips_image_generate(image.get(), nullptr, RowFeed::fill, nullptr, &feed, nullptr) == 0 &&
                     save(image.get(), name_for_library(path).c_str(), type, quality) == 0;
  if (feed.failure) std::rethrow_exception(feed.failure);
  if (!saved) fail("cannot be written");
}

Bytes encode_webp(const Image& image, int quality) {
  return encode(image, "WebP", vips_webpsave_buffer, "Q", quality);
}

Bytes encode_avif(const Image& image, int quality, bool subsample_chroma) {
  constexpr int effort = 2;  // Of 9. The default, 4, is several times slower and saves a few percent.
  return encode(image, "AVIF", vips_heifsave_buffer, "Q", quality, "compression",
                VIPS_FOREIGN_HEIF_COMPRESSION_AV1, "effort", effort, "bitdepth", 8, "subsample_mode",
                subsample_chroma ? VIPS_FOREIGN_SUBSAMPLE_ON : VIPS_FOREIGN_SUBSAMPLE_OFF);
}

}  // namespace tilewright

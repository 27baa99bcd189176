#include "core/image/formats/grey_samples.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/image/formats/unsupported_picture.hpp"
#include "core/image/formats/vips_colours.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Builds GreySamples from rows of floats, whose bands are the colours and then the alpha, if there is one.
class GreyCollector {
 public:
  GreyCollector(PixelSize size, int colours, bool has_alpha)
      : samples_{size}, colours_(colours), has_alpha_(has_alpha) {}

  void add_row(const float* pixel) {
    for (int x = 0; x < samples_.size.width; ++x, pixel += colours_ + (has_alpha_ ? 1 : 0)) {
      samples_.values.push_back(pixel[0]);
      const bool is_clear = has_alpha_ && pixel[colours_] == 0;
      if (has_alpha_) clear_.push_back(is_clear);
      for (int band = 1; band < colours_ && !is_clear; ++band)
        samples_.has_colour = samples_.has_colour || pixel[band] < pixel[0] || pixel[band] > pixel[0];
    }
  }

  GreySamples finish() {
    // An alpha that is zero throughout is padding.
    if (std::find(clear_.begin(), clear_.end(), false) == clear_.end()) clear_.clear();
    for (std::size_t i = 0; i < clear_.size(); ++i) {
      if (clear_[i]) samples_.values[i] = std::numeric_limits<float>::quiet_NaN();
    }
    return std::move(samples_);
  }

  void reserve() { samples_.values.reserve(samples_.size.area()); }

 private:
  GreySamples samples_;
  int colours_;
  bool has_alpha_;
  std::vector<bool> clear_;
};

}  // namespace

GreySamples read_grey_samples(const FileParts& file, PictureType type) {
  constexpr int rows_at_once = 16;
  vips::Bands bands = vips::sort_bands(vips::load(file, type), file, type);
  const PixelSize size{bands.colour->Xsize, bands.colour->Ysize};
  if (std::max(size.width, size.height) > limits::picture_side) {
    throw UnsupportedPicture(fmt::format("its header claims {} pixels, and the limit is {} a side",
                                         to_text(size), limits::picture_side),
                             "Export it with larger cells");
  }
  GreyCollector collector(size, bands.colour->Bands, bands.alpha != nullptr);
  collector.reserve();
  const vips::ImageRef floats = vips::call(
      bands.alpha ? vips::combine(bands.colour, bands.alpha, vips_bandjoin2) : std::move(bands.colour),
      vips_cast, VIPS_FORMAT_FLOAT);
  const std::unique_ptr<VipsRegion, vips::Unref> region(vips_region_new(floats.get()));
  for (int top = 0; top < size.height; top += rows_at_once) {
    const VipsRect rows{0, top, size.width, std::min(rows_at_once, size.height - top)};
    if (!region || vips_region_prepare(region.get(), &rows) != 0) vips::fail_to_decode(file, type);
    for (int y = top; y < top + rows.height; ++y)
      collector.add_row(reinterpret_cast<const float*>(VIPS_REGION_ADDR(region.get(), 0, y)));
  }
  return collector.finish();
}

}  // namespace tilewright

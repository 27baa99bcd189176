#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/image/formats/file_parts.hpp"

namespace tilewright {

/// The tags that libvips does not report.
enum class TiffTag : std::uint16_t {
  bits_per_sample = 258,
  compression = 259,
  photometric = 262,
  orientation = 274,
  samples_per_pixel = 277,
  planar_configuration = 284,
  colour_map = 320,
  tile_width = 322,
  extra_samples = 338,
  sample_format = 339,
  model_pixel_scale = 33'550,
  model_tiepoint = 33'922,
  model_transformation = 34'264,
  geo_key_directory = 34'735,
  gdal_no_data = 42'113,
};

/// The tags of the first picture in a TIFF, a BigTIFF or a block of Exif. Throws FormatError.
class TiffTags {
 public:
  static constexpr std::size_t most_tags = 4096;
  /// The limit on the values of one tag, which is what a 16-bit palette needs.
  static constexpr std::size_t most_values = 3 * 65'536;

  /// `file` must outlive this object.
  explicit TiffTags(const FileParts& file);

  [[nodiscard]] bool has(TiffTag tag) const { return entries_.contains(tag); }
  /// The values of a tag, or none if the file lacks it.
  [[nodiscard]] std::vector<double> numbers(TiffTag tag) const;
  /// The first value of a tag, or `absent` if there is none or it does not fit 16 bits.
  [[nodiscard]] int integer(TiffTag tag, int absent) const;
  /// GDAL's value for "no data", which may be NaN.
  [[nodiscard]] std::optional<double> no_data() const;

 private:
  struct Entry {
    std::uint64_t type = 0;
    std::uint64_t count = 0;
    Bytes field;  ///< The values if they fit, or else their offset.
  };

  [[nodiscard]] Bytes read_exactly(std::uint64_t offset, std::size_t count) const;
  [[nodiscard]] std::uint64_t unsigned_in(ByteView bytes) const;
  [[nodiscard]] Bytes values_of(const Entry& entry) const;

  const FileParts& file_;
  bool is_big_endian_ = false;
  std::map<TiffTag, Entry> entries_;
};

/// Explains a failure of libvips: throws UnsupportedPicture if the tags show a rare kind of TIFF.
void refuse_rare_tiff(const TiffTags& tags);

}  // namespace tilewright

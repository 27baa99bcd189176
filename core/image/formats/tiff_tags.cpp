#include "core/image/formats/tiff_tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/image/formats/unsupported_picture.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr std::uint64_t tiff_float = 11;
constexpr std::uint64_t tiff_double = 12;

/// The size of a value of a type that TiffTag uses: byte, text, short, long, float, double or BigTIFF's long.
/// Any other type gives 0.
std::size_t bytes_of_tiff_type(std::uint64_t type) {
  static const std::map<std::uint64_t, std::size_t> sizes{{1, 1},          {2, 1},           {3, 2}, {4, 4},
                                                          {tiff_float, 4}, {tiff_double, 8}, {16, 8}};
  const auto size = sizes.find(type);
  return size != sizes.end() ? size->second : 0;
}

}  // namespace

TiffTags::TiffTags(const FileParts& file) : file_(file) {
  const Bytes header = read_exactly(0, 8);
  is_big_endian_ = header[0] == 'M';
  const bool is_big_tiff = unsigned_in(ByteView(header).subspan(2, 2)) == 43;
  const std::size_t word = is_big_tiff ? 8 : 4;
  const std::size_t count_bytes = is_big_tiff ? 8 : 2;
  const std::size_t entry_bytes = 4 + 2 * word;

  const std::uint64_t directory = unsigned_in(read_exactly(word, word));
  const std::uint64_t count = unsigned_in(read_exactly(directory, count_bytes));
  if (count > most_tags) throw FormatError(fmt::format("the TIFF claims more than {} tags", most_tags));
  const Bytes table = read_exactly(directory + count_bytes, count * entry_bytes);
  for (ByteView rest = table; !rest.empty(); rest = rest.subspan(entry_bytes)) {
    Entry entry{unsigned_in(rest.subspan(2, 2)), unsigned_in(rest.subspan(4, word))};
    append(entry.field, rest.subspan(4 + word, word));
    if (bytes_of_tiff_type(entry.type) > 0)
      entries_.emplace(static_cast<TiffTag>(unsigned_in(rest.first(2))), std::move(entry));
  }
}

Bytes TiffTags::read_exactly(std::uint64_t offset, std::size_t count) const {
  Bytes bytes = file_.read(offset, count);
  if (bytes.size() < count) throw FormatError("the TIFF is damaged or cut off: its tags lie past its end");
  return bytes;
}

std::uint64_t TiffTags::unsigned_in(ByteView bytes) const {
  if (!is_big_endian_) return little_endian(bytes);
  std::uint64_t number = 0;
  for (const std::uint8_t byte : bytes) number = number << 8 | byte;
  return number;
}

Bytes TiffTags::values_of(const Entry& entry) const {
  if (entry.count > most_values)
    throw FormatError(fmt::format("a tag of the TIFF claims more than {} values", most_values));
  const std::size_t length = entry.count * bytes_of_tiff_type(entry.type);
  if (length > entry.field.size()) return read_exactly(unsigned_in(entry.field), length);
  Bytes values = entry.field;
  values.resize(length);
  return values;
}

std::vector<double> TiffTags::numbers(TiffTag tag) const {
  if (!has(tag)) return {};
  const Entry& entry = entries_.at(tag);
  const std::size_t size = bytes_of_tiff_type(entry.type);
  const Bytes values = values_of(entry);
  std::vector<double> numbers;
  for (ByteView rest = values; !rest.empty(); rest = rest.subspan(size)) {
    const std::uint64_t bits = unsigned_in(rest.first(size));
    numbers.push_back(entry.type == tiff_double  ? std::bit_cast<double>(bits)
                      : entry.type == tiff_float ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                 : static_cast<double>(bits));
  }
  return numbers;
}

int TiffTags::integer(TiffTag tag, int absent) const {
  const std::vector<double> values = numbers(tag);
  return !values.empty() && values[0] >= 0 && values[0] <= 65'535 ? static_cast<int>(values[0]) : absent;
}

std::optional<double> TiffTags::no_data() const {
  if (!has(TiffTag::gdal_no_data)) return std::nullopt;
  const Bytes value = values_of(entries_.at(TiffTag::gdal_no_data));
  const std::string_view text = trimmed(text_of(value).substr(0, text_of(value).find('\0')));
  if (text.empty()) return std::nullopt;
  // Text that is not a finite number is some spelling of NaN or infinity.
  return parse_number(text).value_or(std::numeric_limits<double>::quiet_NaN());
}

void refuse_rare_tiff(const TiffTags& tags) {
  constexpr int separate_planes = 2;
  constexpr int floating_point = 3;
  constexpr int ycbcr = 6;
  constexpr int jpeg = 7;
  // No compression, three fax codings, LZW, JPEG, two codes for Deflate, PackBits, LZMA, Zstandard and WebP.
  constexpr std::array common_compressions{1, 2, 3, 4, 5, jpeg, 8, 32'946, 32'773, 34'925, 50'000, 50'001};
  constexpr std::array common_depths{1, 2, 4, 8, 16, 32};
  const auto refuse = [](const std::string& kind) {
    throw UnsupportedPicture(
        fmt::format("it is a TIFF {}, which tilewright does not read", kind),
        "Save it as PNG, or as a plain TIFF: gdal_translate -co INTERLEAVE=PIXEL IN OUT");
  };
  const int compression = tags.integer(TiffTag::compression, 1);
  const int bits = tags.integer(TiffTag::bits_per_sample, 1);
  const bool is_float = tags.integer(TiffTag::sample_format, 1) == floating_point;
  if (tags.has(TiffTag::tile_width) && tags.integer(TiffTag::planar_configuration, 1) == separate_planes)
    refuse("with tiles in separate planes");
  if (std::ranges::count(common_compressions, compression) == 0)
    refuse(fmt::format("with compression number {}", compression));
  if (tags.integer(TiffTag::photometric, 0) == ycbcr && compression != jpeg) refuse("of subsampled YCbCr");
  if (std::ranges::count(common_depths, bits) == 0 || (is_float && bits != 32)) {
    throw UnsupportedPicture(
        fmt::format("it is a TIFF of {}-bit {}, which tilewright does not read", bits,
                    is_float ? "floats" : "samples"),
        "Save it with 8 or 16 bits a sample, or as 32-bit floats: gdal_translate -ot Float32 IN OUT");
  }
}

}  // namespace tilewright

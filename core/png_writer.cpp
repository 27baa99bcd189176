#include "core/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <array>
#include <stdexcept>
#include <string>

#include "core/png_chunks.hpp"
#include "core/png_unfilter.hpp"

namespace tilewright {
namespace {

/// On map imagery Up compresses nearly as well as Paeth, and it is many times quicker in both directions.
Bytes filter_up(const Image& image) {
  const std::size_t width = image.row_bytes();
  const std::vector<std::uint8_t> zeros(width);
  Bytes rows(image.bytes().size() + static_cast<std::size_t>(image.height()));
  std::uint8_t* out = rows.data();
  for (int y = 0; y < image.height(); ++y, out += width) {
    const std::uint8_t* row = image.at(0, y);
    const std::uint8_t* above = y > 0 ? image.at(0, y - 1) : zeros.data();
    *out++ = static_cast<std::uint8_t>(PngFilter::up);
    for (std::size_t i = 0; i < width; ++i) out[i] = static_cast<std::uint8_t>(row[i] - above[i]);
  }
  return rows;
}

/// Room for data that does not compress at all.
Bytes room_for(ByteView data) { return Bytes(data.size() + data.size() / 500 + 1024); }

Bytes deflate_quickly(Bytes& data) {
  Bytes packed = room_for(data);
  thread_local std::vector<std::uint8_t> scratch(ISAL_DEF_LVL1_DEFAULT);
  thread_local const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  // Only runs. In grainy pixels, other matches are chance ones that cost a third more time and a tenth more
  // bytes.
  stream->hist_bits = 1;
  stream->level_buf = scratch.data();
  stream->level_buf_size = static_cast<std::uint32_t>(scratch.size());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = data.data();
  stream->avail_in = static_cast<std::uint32_t>(data.size());
  stream->next_out = packed.data();
  stream->avail_out = static_cast<std::uint32_t>(packed.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::logic_error("ISA-L could not deflate");
  packed.resize(stream->total_out);
  return packed;
}

Bytes deflate_compactly(ByteView data) {
  constexpr int level = 5;
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed = room_for(data);
  packed.resize(
      libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), packed.data(), packed.size()));
  if (packed.empty()) throw std::logic_error("libdeflate could not deflate");
  return packed;
}

Bytes header_of(const Image& image) {
  Bytes header;
  append_big_endian(header, static_cast<std::uint32_t>(image.width()));
  append_big_endian(header, static_cast<std::uint32_t>(image.height()));
  append(header,
         std::array<std::uint8_t, 5>{8, image.has_alpha() ? PngHeader::rgba : PngHeader::rgb, 0, 0, 0});
  return header;
}

}  // namespace

Bytes encode_png(const Image& image, PngEffort effort, std::string_view comment, ByteView attachment) {
  Bytes rows = filter_up(image);
  Bytes file;
  append(file, bytes_of(png_signature));
  append_png_chunk(file, "IHDR", header_of(image));
  if (!comment.empty()) {
    append_png_chunk(file, "tEXt", bytes_of(std::string("Comment") + '\0' + std::string(comment)));
  }
  if (!attachment.empty()) append_png_chunk(file, png_attachment_type, attachment);
  append_png_chunk(file, "IDAT",
                   effort == PngEffort::quick ? deflate_quickly(rows) : deflate_compactly(rows));
  append_png_chunk(file, "IEND", {});
  return file;
}

}  // namespace tilewright

#include "core/image/formats/jpeg_writer.hpp"

#include <cstdio>  // jpeglib.h needs FILE and does not include it.

#include <jpeglib.h>

#include <array>
#include <csetjmp>
#include <cstdlib>

#include "core/error.hpp"

namespace tilewright {
namespace {

struct Compressor {
  jpeg_compress_struct state{};
  jpeg_error_mgr errors{};
  std::jmp_buf on_error{};
  unsigned char* output = nullptr;
  unsigned long length = 0;

  Compressor() {
    state.err = jpeg_std_error(&errors);
    state.client_data = this;
    errors.error_exit = [](j_common_ptr common) {
      std::longjmp(static_cast<Compressor*>(common->client_data)->on_error, 1);
    };
  }
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor() {
    jpeg_destroy_compress(&state);
    std::free(output);
  }
};

/// libjpeg reports failure by jumping back here, so nothing in this function may need a destructor.
bool compress(Compressor& jpeg, const Image& image, const JpegSettings& settings) {
  if (setjmp(jpeg.on_error) != 0) return false;
  jpeg_compress_struct& state = jpeg.state;
  jpeg_create_compress(&state);
  jpeg_mem_dest(&state, &jpeg.output, &jpeg.length);
  state.image_width = static_cast<JDIMENSION>(image.width());
  state.image_height = static_cast<JDIMENSION>(image.height());
  state.input_components = Image::rgb;
  state.in_color_space = JCS_RGB;
  jpeg_set_defaults(&state);
  jpeg_set_quality(&state, settings.quality, TRUE);
  state.optimize_coding = TRUE;
  state.comp_info[0].h_samp_factor = state.comp_info[0].v_samp_factor = settings.subsample_chroma ? 2 : 1;
  if (settings.progressive) jpeg_simple_progression(&state);

  jpeg_start_compress(&state, TRUE);
  for (int y = 0; y < image.height(); ++y) {
    auto* row = const_cast<JSAMPLE*>(image.at(0, y));
    jpeg_write_scanlines(&state, &row, 1);
  }
  jpeg_finish_compress(&state);
  return true;
}

}  // namespace

Bytes encode_jpeg(const Image& image, const JpegSettings& settings) {
  Compressor jpeg;
  if (!compress(jpeg, image, settings)) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg.errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg.state), message.data());
    jpeg.output = nullptr;  // libjpeg may already have freed it.
    throw FormatError(std::string("libjpeg cannot write JPEG: ") + message.data());
  }
  Bytes file;
  append(file, {jpeg.output, jpeg.length});
  return file;
}

}  // namespace tilewright

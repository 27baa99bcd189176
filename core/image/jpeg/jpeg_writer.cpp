#include "core/image/jpeg/jpeg_writer.hpp"

#include <cstdlib>

#include "core/error.hpp"
#include "core/image/jpeg/jpeg_session.hpp"
#include "core/image/jpeg/symbol_counter.hpp"

namespace tilewright {
namespace {

struct Compressor : JpegSession<jpeg_compress_struct> {
  unsigned char* output = nullptr;
  unsigned long length = 0;
  SymbolCounter counter;

  ~Compressor() { std::free(output); }
};

bool compress(Compressor& jpeg, const Image& image, const JpegSettings& settings) {
  if (setjmp(jpeg.on_fault) != 0) return false;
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
  if (!settings.progressive) jpeg.counter.stand_in(state);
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
    jpeg.output = nullptr;  // libjpeg may already have freed it.
    throw FormatError("libjpeg cannot write JPEG: " + jpeg.fault());
  }
  Bytes file;
  append(file, {jpeg.output, jpeg.length});
  return file;
}

}  // namespace tilewright

#include "core/image/jpeg/plain_jpeg.hpp"

#include "core/image/jpeg/jpeg_session.hpp"

namespace tilewright {
namespace {

class PlainJpeg : JpegSession<jpeg_decompress_struct> {
 public:
  PlainJpeg() {
    errors.emit_message = [](j_common_ptr common, int level) {
      if (level < 0) common->err->error_exit(common);
    };
  }

  bool read_header(ByteView file) {
    constexpr int exif_marker = JPEG_APP0 + 1;  // It may hold an orientation.
    if (setjmp(on_fault) != 0) return false;
    jpeg_create_decompress(&state);
    jpeg_mem_src(&state, file.data(), static_cast<unsigned long>(file.size()));
    jpeg_save_markers(&state, exif_marker, 1);
    jpeg_read_header(&state, TRUE);
    return state.jpeg_color_space == JCS_YCbCr && state.marker_list == nullptr && state.arith_code == FALSE;
  }

  [[nodiscard]] PixelSize size() const {
    return {static_cast<int>(state.image_width), static_cast<int>(state.image_height)};
  }

  bool read_pixels(Image& whole) {
    if (setjmp(on_fault) != 0) return false;
    jpeg_start_decompress(&state);
    while (state.output_scanline < state.output_height) {
      JSAMPROW row = whole.at(0, static_cast<int>(state.output_scanline));
      jpeg_read_scanlines(&state, &row, 1);
    }
    jpeg_finish_decompress(&state);
    return true;
  }
};

}  // namespace

std::optional<PixelSize> probe_plain_jpeg(ByteView file) {
  PlainJpeg jpeg;
  return jpeg.read_header(file) ? std::optional(jpeg.size()) : std::nullopt;
}

std::optional<Image> read_plain_jpeg(ByteView file, PixelRect window) {
  PlainJpeg jpeg;
  if (!jpeg.read_header(file)) return std::nullopt;
  Image whole(jpeg.size(), Image::rgb);
  if (!jpeg.read_pixels(whole)) return std::nullopt;
  return window.size() == whole.size() ? std::move(whole) : whole.cropped(window);
}

}  // namespace tilewright

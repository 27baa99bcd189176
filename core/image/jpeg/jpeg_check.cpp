#include "core/image/jpeg/jpeg_check.hpp"

#include "core/image/jpeg/jpeg_session.hpp"

#include <fmt/core.h>
#include <jerror.h>  // After jpeglib.h, whose settings decide how the messages are numbered.

#include <algorithm>
#include <array>

#include "core/image/formats/unsupported_picture.hpp"

namespace tilewright {
namespace {

/// A trial decode.
class JpegTrial : public JpegSession<jpeg_decompress_struct> {
 public:
  explicit JpegTrial(const FileParts& file) : file_(file) {
    errors.emit_message = [](j_common_ptr common, int level) {
      if (level < 0 && !of(common).is_harmless()) common->err->error_exit(common);
    };
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.resync_to_restart = jpeg_resync_to_restart;
    source_.skip_input_data = [](j_decompress_ptr jpeg, long count) { of(jpeg).skip(count); };
    source_.fill_input_buffer = [](j_decompress_ptr jpeg) -> boolean {
      if (!of(jpeg).refill()) ERREXIT(jpeg, JWRN_JPEG_EOF);
      return TRUE;
    };
  }

  enum class Depth { header, pixels };

  const jpeg_decompress_struct& read(Depth depth) {
    if (try_to_read(depth)) return state;
    if (failure_) std::rethrow_exception(failure_);
    constexpr std::array rare_kinds{JERR_BAD_PRECISION, JERR_SOF_UNSUPPORTED, JERR_NOT_COMPILED};
    if (std::ranges::count(rare_kinds, errors.msg_code) > 0) {
      throw UnsupportedPicture(
          fmt::format("it is a kind of JPEG that tilewright does not read ({})", fault()));
    }
    throw FormatError(fmt::format("the picture is damaged or cut off ({})", fault()));
  }

 private:
  template <typename State>
  static JpegTrial& of(State* jpeg) {
    return static_cast<JpegTrial&>(*static_cast<JpegSession*>(jpeg->client_data));
  }

  bool try_to_read(Depth depth) {
    if (setjmp(on_fault) != 0) return false;
    jpeg_create_decompress(&state);
    state.src = &source_;
    jpeg_read_header(&state, TRUE);
    if (depth == Depth::header) return true;
    state.scale_denom = 8;  // The smallest output is the quickest, and every code is still read.
    jpeg_start_decompress(&state);
    row_.resize(std::size_t{state.output_width} * static_cast<std::size_t>(state.output_components));
    JSAMPROW row = row_.data();
    while (state.output_scanline < state.output_height) jpeg_read_scanlines(&state, &row, 1);
    return true;
  }

  bool refill() {
    try {
      buffer_ = file_.read(next_, 65'536);
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
    next_ += buffer_.size();
    source_.next_input_byte = buffer_.data();
    source_.bytes_in_buffer = buffer_.size();
    return !buffer_.empty();
  }

  void skip(long count) {
    const auto wanted = static_cast<std::size_t>(std::max(count, 0L));
    const std::size_t at_hand = std::min(wanted, source_.bytes_in_buffer);
    source_.next_input_byte += at_hand;
    source_.bytes_in_buffer -= at_hand;
    next_ += wanted - at_hand;
  }

  /// Whether `count` surplus bytes are padding. Damage in a scan also leaves bytes over, so after a scan only
  /// a few zeros are accepted.
  [[nodiscard]] bool is_padding(int count) const {
    constexpr int most_after_scan = 256;
    if (state.input_scan_number == 0) return true;
    // While libjpeg warns, its source still stands at the marker.
    const std::uint8_t* marker = source_.next_input_byte;
    return count <= most_after_scan && marker - buffer_.data() >= count &&
           std::all_of(marker - count, marker, [](std::uint8_t byte) { return byte == 0; });
  }

  [[nodiscard]] bool is_harmless() const {
    constexpr std::array odd_headers{JWRN_NOT_SEQUENTIAL, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM};
    if (errors.msg_code == JWRN_EXTRANEOUS_DATA) return is_padding(errors.msg_parm.i[0]);
    return std::ranges::count(odd_headers, errors.msg_code) > 0;
  }

  const FileParts& file_;
  std::uint64_t next_ = 0;
  Bytes buffer_;
  Bytes row_;
  std::exception_ptr failure_;
  jpeg_source_mgr source_{};
};

}  // namespace

void require_valid_jpeg(const FileParts& file) { JpegTrial(file).read(JpegTrial::Depth::pixels); }

bool is_jpeg_for_browsers(const FileParts& file) {
  JpegTrial trial(file);
  const jpeg_decompress_struct& header = trial.read(JpegTrial::Depth::header);
  return header.arith_code == FALSE && (header.num_components == 1 || header.num_components == 3);
}

}  // namespace tilewright

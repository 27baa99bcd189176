#pragma once

#include <cstdio>  // jpeglib.h needs FILE and does not include it.

#include <jpeglib.h>

#include <array>
#include <csetjmp>
#include <string>

namespace tilewright {

/// One use of libjpeg, to compress or to decompress. libjpeg reports a fault by jumping to `on_fault`, so
/// between the setjmp and a fault, no function may hold an object with a destructor.
template <typename State>
class JpegSession {
 public:
  JpegSession() {
    state.err = jpeg_std_error(&errors);
    state.client_data = this;
    errors.error_exit = [](j_common_ptr common) {
      std::longjmp(static_cast<JpegSession*>(common->client_data)->on_fault, 1);
    };
  }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;
  ~JpegSession() { jpeg_destroy(common()); }

  /// libjpeg's words for the last fault.
  std::string fault() {
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors.format_message(common(), message.data());
    return message.data();
  }

  State state{};
  jpeg_error_mgr errors{};
  std::jmp_buf on_fault{};

 private:
  j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&state); }
};

}  // namespace tilewright

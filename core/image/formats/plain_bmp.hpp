#pragma once

#include "core/bytes.hpp"
#include "core/units.hpp"

// stb_image reads no run-length BMP, refuses some lengths of header, and refuses a gap after the header. So
// every BMP is rewritten in one plain form for it. All functions here throw FormatError.
namespace tilewright {

/// The size in a BMP's header. `file` may be just the start of the file.
PixelSize size_of_bmp(ByteView file);

class PlainBmp {
 public:
  /// `file` must outlive this object. Runs are expanded to a byte a pixel, so check the size against a limit
  /// first.
  explicit PlainBmp(ByteView file);

  /// The rewritten header, followed by the palette if there is one.
  [[nodiscard]] ByteView header() const { return header_; }
  [[nodiscard]] ByteView rows() const { return expanded_.empty() ? stored_ : ByteView(expanded_); }
  /// Whether the pixels have bits that may be alpha.
  [[nodiscard]] bool has_spare_bits() const { return has_spare_bits_; }

 private:
  Bytes header_;
  ByteView stored_;
  Bytes expanded_;
  bool has_spare_bits_ = false;
};

}  // namespace tilewright

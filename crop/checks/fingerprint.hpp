#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/image/image.hpp"

namespace tilewright {

/// A few grey levels that tell whether two screenshots show the same view, noise and exposure apart.
struct Fingerprint {
  static constexpr int top_rows = 8;
  using Top = std::array<std::uint8_t, 64>;
  using Centre = std::array<std::uint8_t, 256>;

  /// Levels across the first rows, which cost almost nothing to decode.
  Top top{};
  Centre centre{};

  static Top top_of(const Image& first_rows);
  /// The part of the frame that `centre` covers. It lies within most tiles, so it is decoded anyway.
  static PixelRect centre_window(PixelSize frame);
  static Centre centre_of(const Image& window);

  /// A cheap first test: if it fails, the views differ whatever their centres show.
  static bool could_be_alike(const Top& a, const Top& b);
  [[nodiscard]] bool is_textured() const;
  [[nodiscard]] bool is_same_textured_view_as(const Fingerprint& other) const;
};

/// The fingerprint in hexadecimal digits, as a tombstone stores it.
std::string to_text(const Fingerprint& print);
std::optional<Fingerprint> parse_fingerprint(std::string_view text);

}  // namespace tilewright

#include "core/image/colour.hpp"

#include <fmt/core.h>

#include <charconv>

namespace tilewright {

std::optional<Colour> parse_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6) return std::nullopt;
  Colour colour{};
  for (std::size_t channel = 0; channel < colour.size(); ++channel) {
    const char* digits = text.data() + 2 * channel;
    if (std::from_chars(digits, digits + 2, colour[channel], 16).ptr != digits + 2) return std::nullopt;
  }
  return colour;
}

std::string to_text(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

}  // namespace tilewright

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilewright {

/// Red, green, blue.
using Colour = std::array<std::uint8_t, 3>;

/// Reads "#rrggbb". The # may be left out, since a shell would take it for a comment.
std::optional<Colour> parse_colour(std::string_view text);
std::string to_text(Colour colour);

}  // namespace tilewright

#include "core/shots/skipped_pictures.hpp"

#include <fmt/format.h>

#include <span>

#include "core/text/text.hpp"

namespace tilewright {

std::string to_text(const LeftOut& left_out) {
  constexpr std::size_t most_named = 3;
  const std::size_t count = left_out.files.size();
  return fmt::format("{} {} ({}{}); {}", counted(count, "picture"), left_out.reason,
                     fmt::join(std::span(left_out.files).first(std::min(count, most_named)), ", "),
                     count > most_named ? fmt::format(" and {} more", count - most_named) : "",
                     left_out.remedy);
}

}  // namespace tilewright

#include "core/shots/skipped_pictures.hpp"

#include <fmt/format.h>

#include <span>

#include "core/text/text.hpp"

namespace tilewright {

std::string to_text(const SkippedPictures& skipped) {
  constexpr std::size_t most_named = 3;
  const std::size_t count = skipped.files.size();
  return fmt::format("{} {} ({}{}); {}", counted(count, "picture"), skipped.reason,
                     fmt::join(std::span(skipped.files).first(std::min(count, most_named)), ", "),
                     count > most_named ? fmt::format(" and {} more", count - most_named) : "",
                     skipped.remedy);
}

}  // namespace tilewright

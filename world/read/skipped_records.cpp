#include "world/read/skipped_records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {

void SkippedRecords::add(std::size_t line, const std::string& what, std::size_t count) {
  constexpr std::size_t most_listed = 6;
  if (const auto same = std::ranges::find(entries_, what, &Entry::what); same != entries_.end()) {
    same->count += count;
  } else if (entries_.size() < most_listed) {
    entries_.push_back({what, line, count});
  } else {
    unlisted_ += count;
  }
}

std::vector<std::string> SkippedRecords::messages() const {
  std::vector<std::string> lines;
  lines.reserve(entries_.size() + 1);
  for (const auto& [what, line, count] : entries_) {
    lines.push_back(fmt::format("line {}: passed over {}{}", line, what,
                                count > 1 ? fmt::format(" (and {} more like it)", count - 1) : ""));
  }
  if (unlisted_ > 0) lines.push_back("passed over " + counted(unlisted_, "more thing"));
  return lines;
}

void SkippedRecords::warn(const std::filesystem::path& file, Reporter& reporter) const {
  for (const std::string& message : messages()) reporter.warn(fmt::format("{}: {}", to_text(file), message));
}

void SkippedRecords::fail(const std::string& fault) const {
  throw FormatError(entries_.empty() ? fault : fmt::format("{}; {}", fmt::join(messages(), "; "), fault));
}

}  // namespace tilewright

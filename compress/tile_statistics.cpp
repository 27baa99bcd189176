#include "compress/tile_statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text/text.hpp"

namespace tilewright {

void TileStatistics::accept(const Tile& tile) {
  const Digest slot = key_of(statistic_.name, tile.id);
  const Digest key = key_of(statistic_.settings, tile.content);
  Numbers numbers;
  if (const std::optional<std::string> known = journal_.recall(slot, key)) {
    for (const std::string_view word : split(*known, ' ')) {
      if (const auto number = parse_integer(word)) numbers.push_back(static_cast<int>(*number));
    }
  } else if (dry_run_) {
    return;
  } else {
    numbers = statistic_.compute(tile.pixels());
    journal_.record(slot, key, fmt::format("{}", fmt::join(numbers, " ")));
  }
  const std::lock_guard lock(mutex_);
  values_[tile.id.index] = std::move(numbers);
}

}  // namespace tilewright

#include "compress/tile_statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {

std::vector<TileIndex> scattered_sample(std::vector<TileIndex> tiles, std::size_t count) {
  count = std::min(tiles.size(), count);
  std::ranges::partial_sort(tiles, tiles.begin() + static_cast<std::ptrdiff_t>(count), {},
                            [](TileIndex tile) { return key_of(tile); });
  tiles.resize(count);
  return tiles;
}

Colour channel_quantiles(const std::vector<Colour>& colours, double share) {
  Colour found{};
  std::vector<std::uint8_t> levels(colours.size());
  for (std::size_t channel = 0; channel < found.size(); ++channel) {
    std::ranges::transform(colours, levels.begin(), [&](const Colour& colour) { return colour[channel]; });
    found[channel] = quantile(levels, share);
  }
  return found;
}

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

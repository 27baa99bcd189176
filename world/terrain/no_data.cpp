#include "world/terrain/no_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text/text.hpp"

namespace tilewright {

bool is_word_for_no_data(std::string_view word) {
  constexpr std::array words{"",   "nan", "nan(ind)", "nan(snan)", "qnan", "inf", "infinity",
                             "na", "n/a", "#n/a",     "null",      "none", "*",   "nodata"};
  if (word.size() > 1 && (word.starts_with('-') || word.starts_with('+'))) word.remove_prefix(1);
  // Microsoft's older C library prints 1.#QNAN, 1.#IND and 1.#INF.
  return word.starts_with("1.#") || std::ranges::count(words, lower_case(word)) > 0;
}

float sample_of(double value, std::optional<double> no_data) {
  // The extremes of 32-bit integers, and the nines that are too many for any height.
  constexpr std::array<float, 5> extremes{-0x1p31F, 0x1p31F, 0x1p32F, -9'999'999.F, -1e8F};
  if (!(value > -1e30 && value < 1e36)) return no_height;
  const auto sample = static_cast<float>(value);
  // The header and the cells are often printed to different lengths, so they are compared as floats.
  if (no_data && std::abs(*no_data) < 1e36 && sample == static_cast<float>(*no_data)) return no_height;
  return std::abs(sample) > 1e6 && std::ranges::count(extremes, sample) > 0 ? no_height : sample;
}

std::map<float, std::size_t> clear_customary_marks(std::span<float> samples, bool are_metres) {
  constexpr std::array<float, 9> marks{-9999, -32'767, -32'768, -99'999, -999'999,
                                       9999,  32'767,  65'535,  99'999};
  constexpr float far = 1000;
  const auto is_mark = [&](float sample) {
    return std::abs(sample) >= 9999 && (sample < 0 || are_metres) && std::ranges::count(marks, sample) > 0;
  };
  float lowest = 0;
  float highest = 0;
  for (const float sample : samples) {
    if (is_mark(sample)) continue;
    lowest = std::min(lowest, sample);
    highest = std::max(highest, sample);
  }
  std::map<float, std::size_t> found;
  for (float& sample : samples) {
    if (!(sample < lowest - far || sample > highest + far)) continue;
    ++found[sample];
    sample = no_height;
  }
  return found;
}

}  // namespace tilewright

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <vector>

namespace tilewright {

/// The key with the highest count, or on a tie the least such key. `counts` must not be empty.
template <typename Key>
Key commonest(const std::map<Key, std::size_t>& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Rounds to `decimals` places, so that a stored number is short and reads back exactly.
inline double rounded_to(double value, int decimals) {
  const double factor = std::pow(10.0, decimals);
  return std::round(value * factor) / factor + 0.0;  // Adding zero turns -0 into 0.
}

inline double root_mean_square(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return values.empty() ? 0 : std::sqrt(sum / static_cast<double>(values.size()));
}

/// The value that `share` of the others lie below. `values` must not be empty.
template <typename Value>
Value quantile(std::vector<Value> values, double share) {
  const auto rank =
      std::min(values.size() - 1, static_cast<std::size_t>(share * static_cast<double>(values.size())));
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
  return values[rank];
}

template <typename Value>
Value median(std::vector<Value> values) {
  return quantile(std::move(values), 0.5);
}

/// How far from the middle of three evenly spaced samples a parabola through them peaks.
template <typename Value>
Value peak_offset(Value before, Value best, Value after) {
  return (after - before) / (2 * (2 * best - before - after) + static_cast<Value>(1e-6));
}

}  // namespace tilewright

#pragma once

#include <array>

#include "core/json/loose_json.hpp"
#include "world/point.hpp"

// The values that JSON files of points and of zones have in common. These throw FormatError.
namespace tilewright {

/// The number that a value holds, even in quotes.
std::optional<double> number_in(const LooseValue& value);
/// Like number_in, and refuses a number beyond the limit on coordinates.
double coordinate_in(const LooseValue& value);

/// A list of two or three numbers. Returns how many there were.
std::size_t read_coordinates(const LooseValue& list, std::array<double, 3>& numbers);

Field field_from(std::string_view name, const LooseValue& value);

}  // namespace tilewright

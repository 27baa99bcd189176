#pragma once

#include <vector>

#include "world/read/spreadsheet_number.hpp"
#include "world/zone.hpp"

// Positions that are written as one text, in a table's cell, an attribute or a JSON string.
namespace tilewright {

/// Parses two or three numbers in the game's order, such as "[100, 5, 200]", "<100 5 200>" or "100,5; 200,5".
/// Returns nullopt for other text, or where a comma could be read in two ways and no `mark` is given.
std::optional<std::vector<double>> parse_position(std::string_view text, std::optional<DecimalMark> mark);

/// A geometry in well-known text.
struct Wkt {
  std::string type;            ///< Such as "LINESTRING", or "POINT EMPTY".
  std::vector<Vertex> points;  ///< The vertices, for a POINT or a MULTIPOINT only.
};

/// Parses well-known text. Returns nullopt for other text, or for an invalid point.
std::optional<Wkt> parse_wkt(std::string_view text);

}  // namespace tilewright

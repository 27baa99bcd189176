#pragma once

#include <span>

#include "core/shots/name_pattern.hpp"

namespace tilewright {

/// Where the row with the lowest number lies.
enum class FirstRow { south, north };

inline std::string_view name_of(FirstRow row) { return row == FirstRow::south ? "south" : "north"; }

/// How a file's path gives a place in a grid, and what the makers of such names are known to do.
struct Naming {
  /// Unset for <prefix>_<x>_<z>, the only naming that also has crops and tombstones.
  std::optional<NamePattern> pattern;
  bool counts_cells = false;     ///< The numbers are a column and a row, and not metres.
  bool is_at_any_depth = false;  ///< The pattern is for the file's name alone.

  /// The default for when the pictures do not show which way the rows run.
  std::optional<FirstRow> first_row;
  bool starts_at_zero = false;
  /// The pictures are cut from a finished map, so a black or repeated one is no fault.
  bool is_cut_from_map = false;
  bool has_no_overlap = false;  ///< The pictures abut, unless they show an overlap.
  /// The overlap is the same both ways, and past the map's edges the pictures repeat its last pixel.
  bool is_padded = false;
  /// The tool that uses these names keeps its camera at one height above the sea, and not above the ground.
  /// High ground is then nearer, so pairs of neighbours may disagree on the pitch without being faulty.
  bool has_one_height = false;

  [[nodiscard]] bool is_prefixed() const { return !pattern; }
  /// The position in a picture's path, which includes its extension. The naming must have a pattern.
  [[nodiscard]] std::optional<NamedPosition> match(std::string_view path) const;
};

/// The namings that are recognised with no option, besides <prefix>_<x>_<z>.
std::span<const Naming> known_namings();

/// The naming for a pattern of --names. A well-known pattern brings its conventions with it.
Naming naming_for(const NamePattern& pattern);

/// The naming for <prefix>_<x>_<z> when the numbers turn out to be columns and rows.
Naming counted_naming(std::string_view prefix);

}  // namespace tilewright

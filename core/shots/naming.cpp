#include "core/shots/naming.hpp"

#include <algorithm>
#include <vector>

namespace tilewright {

std::optional<NamedPosition> Naming::match(std::string_view path) const {
  if (is_at_any_depth) path.remove_prefix(path.rfind('/') + 1);
  return pattern.value().match(std::string(path.substr(0, path.rfind('.'))));
}

std::span<const Naming> known_namings() {
  using enum FirstRow;
  static const std::vector<Naming> namings{
      // The satellite tiles of Arma and DayZ.
      {.pattern = NamePattern("S_{col}_{row}_lco"),
       .counts_cells = true,
       .is_at_any_depth = true,
       .first_row = north,
       .starts_at_zero = true,
       .is_cut_from_map = true,
       .is_padded = true},
      // grad_meh's export of an Arma 3 world, and its folder of pictures alone.
      {.pattern = NamePattern("sat/{col}/{row}"),
       .counts_cells = true,
       .first_row = north,
       .starts_at_zero = true,
       .is_cut_from_map = true,
       .has_no_overlap = true},
      {.pattern = NamePattern("{col}/{row}"),
       .counts_cells = true,
       .first_row = north,
       .is_cut_from_map = true,
       .has_no_overlap = true},
      // Stitchers for microscopes and scanners.
      {.pattern = NamePattern("*_r{row}_c{col}"), .counts_cells = true, .is_at_any_depth = true},
  };
  return namings;
}

Naming counted_naming(std::string_view prefix) {
  // whopops' reforger-map-tools writes s_<col>_<row>.
  const bool is_whopops = prefix == "s";
  return {.counts_cells = true,
          .first_row = FirstRow::south,
          .starts_at_zero = is_whopops,
          .has_one_height = is_whopops};
}

Naming naming_for(const NamePattern& pattern) {
  const auto known = std::ranges::find(known_namings(), pattern.text(),
                                       [](const Naming& naming) { return naming.pattern.value().text(); });
  Naming naming{.counts_cells = pattern.counts_cells()};
  if (known != known_namings().end()) naming = *known;
  if (pattern.text() == "s_{col}_{row}") naming = counted_naming("s");
  naming.pattern = pattern;
  naming.is_at_any_depth = false;
  return naming;
}

}  // namespace tilewright

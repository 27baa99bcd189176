#include "world/rules/play_area.hpp"

#include <fmt/core.h>

#include "core/random.hpp"
#include "core/text/text.hpp"

namespace tilewright {

PlayArea choose_play_area(const PlayAreaChoice& choice, Reporter& reporter) {
  MapChoice map = choice.map;
  Reporter silent;  // The tables are read again below, and would otherwise warn twice.
  if (choice.allow_unknown && map.name && MapTable(map.tables, silent).find(*map.name) == nullptr) {
    reporter.warn(fmt::format("the map {} is unknown{}; add it with --maps", excerpt(*map.name),
                              map.extent ? "" : ", so enforcement is off"));
    if (!map.extent) return {.is_unknown = true};
    map.name.reset();
  }
  PlayArea area{chosen_map(map, reporter)};
  area.is_enforced = area.map && !choice.no_enforcement;
  return area;
}

std::vector<Paradrop> paradrops(const std::optional<Extent>& extent, const ParadropRules& rules) {
  const auto at = [&](const char* corner, Metres west, Metres south, std::size_t heading) {
    return Paradrop{
        corner, {west, south, west + rules.size, south + rules.size}, {rules.headings.at(heading)}};
  };
  if (!extent) return {at("south-west", {}, {}, 0), at("south-east", rules.fallback_east, {}, 3)};
  const auto [west, south] = extent->origin;
  const Metres east = extent->rect().east - rules.size;
  const Metres north = extent->rect().north - rules.size;
  return {at("south-west", west, south, 0), at("north-west", west, north, 1),
          at("north-east", east, north, 2), at("south-east", east, south, 3)};
}

Circle town_area(const Extent& extent, const TownRules& rules) {
  return {{extent.origin.x + extent.width / 2.0 + rules.centre_shift,
           extent.origin.z + extent.height / 2.0 + rules.centre_shift},
          std::min(extent.width, extent.height) * rules.radius_share};
}

void share_towns(std::vector<Point>& towns, const std::optional<Extent>& extent, const TownRules& rules) {
  const auto quota = [&](double share) {
    return static_cast<std::size_t>(std::ceil(share * static_cast<double>(towns.size()) - 1e-9));
  };
  const std::optional<Circle> centre = extent ? std::optional(town_area(*extent, rules)) : std::nullopt;
  std::size_t resistance_wanted = quota(rules.resistance_share);
  std::vector<Point*> free;
  for (Point& town : towns) {
    if (resistance_wanted > 0 && centre && distance_between(town.position, centre->centre) < centre->radius) {
      town.set(Field::text("side", "resistance"));
      --resistance_wanted;
    } else {
      free.push_back(&town);
    }
  }

  Random random(static_cast<std::uint64_t>(rules.seed));
  const auto draw = [&](std::size_t count, std::string_view side) {
    for (; count > 0 && !free.empty(); --count, free.pop_back()) {
      std::swap(free[random.index(free.size())], free.back());
      free.back()->set(Field::text("side", side));
    }
  };
  draw(resistance_wanted, "resistance");
  draw(quota(rules.west_share), "west");
  draw(free.size(), "east");
}

}  // namespace tilewright

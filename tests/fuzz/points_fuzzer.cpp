#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "tests/fuzz/require.hpp"
#include "world/grid_reference.hpp"
#include "world/heights.hpp"
#include "world/points_from_csv.hpp"
#include "world/points_from_json.hpp"
#include "world/read_zones.hpp"
#include "world/zone_area.hpp"

using namespace tilewright;

namespace {

/// Refusing is right; anything else that escapes is a fault.
template <typename Read>
void attempt(Read read) {
  try {
    read();
  } catch (const FormatError&) {
    return;
  }
}

void read_as_json(const std::string& text) {
  const LooseDocument document(text);
  for (const LooseDocument::Variable& variable : document.variables())
    require(nlohmann::json::accept(document.value_of(variable).to_json()));
  attempt([&] {
    PointRecords records;
    read_points_from_json(document, records);
  });
  const std::vector<Zone> zones = zones_in(document);
  for (const Zone& zone : zones) fault_in_outline(zone);
  static_cast<void>(ZoneArea(zones).contains({{{1}, {1}}, Metres{1}}));
}

void read_as_table(const std::string& text) {
  PointRecords records;
  read_points_from_csv(text, std::nullopt, records);
  for (const Point& point : records.points) require(!grid_reference(point.position, {}).empty());
}

}  // namespace

/// Every reader of text: JSON and JavaScript, zones, tables, height grids and grid references.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  attempt([&] {
    const std::string text = decode_text({data, size});
    LooseDocument::could_be(text);
    parse_grid_reference(text, {});
    attempt([&] { read_as_json(text); });
    attempt([&] { read_as_table(text); });
    attempt([&] { static_cast<void>(parse_ascii_grid(text).slope_at({{1}, {1}})); });
  });
  return 0;
}

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/io/gzip.hpp"
#include "core/text/printable.hpp"
#include "core/text/text_encoding.hpp"
#include "core/text/text_file.hpp"
#include "export/overlays/overlay_from_geojson.hpp"
#include "tests/fuzz/require.hpp"
#include "world/grid_reference.hpp"
#include "world/read/points_from_csv.hpp"
#include "world/read/points_from_json.hpp"
#include "world/read/points_from_xml.hpp"
#include "world/read/position_text.hpp"
#include "world/read/read_zones.hpp"
#include "world/terrain/heights.hpp"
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
  const LooseDocument document(text, LooseDocument::Calls::skip);
  for (const LooseDocument::Variable& variable : document.variables())
    require(nlohmann::json::accept(document.value_of(variable).to_json()));
  attempt([&] {
    PointRecords records;
    read_points_from_json(document, records);
  });
  SkippedRecords skipped;
  std::set<std::string> kinds;
  attempt([&] { require(nlohmann::json::accept(overlay_from_geojson(document, skipped, kinds))); });
  const std::vector<Zone> zones = zones_in(document, skipped);
  for (const Zone& zone : zones) fault_in_outline(zone);
  const ZoneArea area(zones);
  const WorldPoint probe{{1}, {1}};
  require(!area.contains({probe, Metres{1}}) || area.distance_to(probe) == Metres{0});
}

void read_as_table(const std::string& text) {
  PointRecords records;
  read_points_from_csv(text, records);
  for (const Point& point : records.points) require(!grid_reference(point.position, {}).empty());
}

void read_as_xml(const std::string& text) {
  PointRecords records;
  could_be_xml(text);
  read_points_from_xml(text, records);
}

void show(std::string_view bytes) {
  const std::string shown = printable(bytes);
  require(is_utf8(shown) && shown.find_first_of("\n\r\x1B") == std::string::npos);
}

}  // namespace

/// Every reader of text: gzip, JSON and JavaScript, GeoJSON, zones, XML, tables, WKT, height grids and grid
/// references.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView bytes{data, size};
  show(text_of(bytes));
  attempt([&] {
    constexpr std::uint64_t most_bytes = 100'000;
    const std::string text =
        is_gzip(bytes) ? decode_text(unpack_gzip(bytes, most_bytes)) : decode_text(bytes);
    parse_wkt(text);
    parse_position(text, std::nullopt);
    attempt([&] { read_as_xml(text); });
    LooseDocument::could_be(text);
    parse_grid_reference(text, {});
    attempt([&] { read_as_json(text); });
    attempt([&] { read_as_table(text); });
    attempt([&] { static_cast<void>(parse_ascii_grid(text).slope_at({{1}, {1}})); });
  });
  return 0;
}

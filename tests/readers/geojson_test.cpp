#include "tests/support/features.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;

class GeoJsonInput : public WorldTest {
 protected:
  static std::string feature(const std::string& name, const std::string& geometry) {
    return R"({"type": "Feature", "properties": {"name": ")" + name + R"("}, "geometry": )" + geometry + "}";
  }

  /// The features that a site gets.
  Json overlay(const std::string& content) {
    write(dir / "site/map.json",
          R"({"format_version": 1, "layout": "enfusion", "tile_size": 32, "levels": 1, "step": 100,
              "origin": [0, 0], "bounds": [0, 0, 300, 300], "background": "#273132"})");
    ok({"export", "site", "site", "--overlay", file("overlay.json", content)});
    return read_json(dir / "site/overlays/extra-1.geojson")["features"];
  }

  std::string well = R"({"type": "Point", "coordinates": [30, 40, 7]})";
  std::string lane = R"({"type": "LineString", "coordinates": [[1, 2], [3, 4]]})";
  std::string yard = R"({"type": "Polygon", "coordinates": [[[0, 0], [50, 0], [50, 50], [0, 50], [0, 0]]]})";
  std::string all = R"({"type": "GeometryCollection", "geometries": [)" + lane +
                    R"(, {"type": "GeometryCollection", "geometries": [)" + well + ", " + yard + "]}]}";
  std::string list =
      "[\n" + feature("Lost", "null") + ",\n" + feature("Farm", all) + ",\n" + feature("Gone", "null") + "]";
  std::vector<std::string> wrappings{all,
                                     feature("Farm", all),
                                     list,
                                     R"({"type": "FeatureCollection", "features": )" + list + "}",
                                     lane + '\n' + well + '\n' + yard,
                                     "var farm = " + list + ";"};
};

TEST_F(GeoJsonInput, PointsZonesAndOverlaysTakeEveryWrapping) {
  file("probes.csv", "x,z\n10,10\n60,10\n");
  for (const std::string& content : wrappings) {
    SCOPED_TRACE(content);
    const Json points = exported({"export", "points", file("a.json", content), "--map", "everon"});
    EXPECT_EQ(positions(points), "[[30, 40]]"_json);
    EXPECT_EQ(each(points, "/properties/height"), "[7]"_json);
    const Json strays =
        run({"check", "points", "probes.csv", "--zones", "a.json", "--json"}).json()["off_map"];
    EXPECT_EQ(each(strays, "/distance"), "[10]"_json);
    EXPECT_EQ(each(overlay(content), "/geometry/type"), R"(["LineString", "Point", "Polygon"])"_json);
  }
}

TEST_F(GeoJsonInput, EachGeometryOfACollectionHasItsFeaturesProperties) {
  EXPECT_EQ(each(overlay(list), "/properties/name"), R"(["Farm", "Farm", "Farm"])"_json);
  EXPECT_EQ(exported({"export", "points", file("a.json", list)})[0]["properties"]["name"], "Farm");
}

TEST_F(GeoJsonInput, WhatIsSkippedIsNamedAndCounted) {
  const std::string nulls = "line 2: passed over a feature without a geometry (and 1 more like it)";
  warns({"export", "points", file("a.json", list)},
        {"a.json: " + nulls, "line 3: passed over a LineString", "a Polygon"});
  warns({"export", "boundary", "--zones", "a.json"}, {nulls, "a LineString", "a Point"});
  overlay(list);
  warns({"export", "site", "site", "--overlay", "a.json"}, {nulls});
  warns({"export", "points", file("b.json", R"({"type": "Point", "coordinates": [1, 2, 3, 4]})")},
        {"after a position's third"});
}

TEST_F(GeoJsonInput, ABareGeometryIsReadAsInAFeature) {
  const Json named =
      exported({"export", "points", "--map", "everon",
                file("a.json", R"({"type": "Point", "name": "Well", "coordinates": [30, 40, 7]})")});
  EXPECT_EQ(positions(named), "[[30, 40]]"_json);
  EXPECT_EQ(named[0]["properties"]["name"], "Well");
  const std::string inner = R"([{"name": "Well", "location": )" + well + "}]";
  EXPECT_EQ(exported({"export", "points", file("b.json", inner), "--map", "everon"}), named);
  for (const std::string& content : {lane, R"({"road": )" + lane + "}"})
    fails(1, {"export", "points", file("c.json", content)}, {"c.json: line 1", "LineString", "--overlay"});
  fails(1, {"export", "boundary", "--zones", file("d.json", well)}, {"d.json", "a Point", "no zone"});
}

}  // namespace
}  // namespace test

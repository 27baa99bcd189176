#pragma once

#include "tests/support/program.hpp"

namespace test {

/// For commands that read and write points.
class WorldTest : public ProgramTest {
 protected:
  /// Writes a file, and returns its name.
  std::string file(const std::string& name, const std::string& content) {
    write(dir / name, content);
    return name;
  }

  /// The features that a command writes to -o.
  Json exported(const Arguments& arguments) {
    ok(arguments + Arguments{"-o", "out.geojson"});
    return read_json(dir / "out.geojson")["features"];
  }
};

inline Json of_kind(const Json& features, const std::string& kind) {
  Json found = Json::array();
  std::copy_if(features.begin(), features.end(), std::back_inserter(found),
               [&](const Json& feature) { return feature["properties"]["kind"] == kind; });
  return found;
}

/// One member of each object in a list, such as "/properties/name".
inline Json each(const Json& list, const std::string& pointer) {
  Json values = Json::array();
  for (const Json& item : list) values.push_back(item.value(Json::json_pointer(pointer), Json()));
  return values;
}

inline Json positions(const Json& features) { return each(features, "/geometry/coordinates"); }

}  // namespace test

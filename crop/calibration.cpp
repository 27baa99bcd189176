#include "crop/calibration.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/io/file_writer.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

NamedPosition camera_from(const Members& members, const char* name) {
  const WorldPoint point = members.point(name);
  return {point.x.value, point.z.value};
}

Measurement measurement_from(const Members& members) {
  constexpr int max_pairs = 1'000'000;
  Measurement measurement{members.integer("pairs", 0, max_pairs),
                          members.integer("pairs_matched", 0, max_pairs),
                          Pixels{members.number("spread", 0, limits::picture_side)},
                          {}};
  for (const Json& entry : members.any("witnesses")) {
    const Members sampled_shot(entry);
    measurement.sampled_shots.push_back(
        {camera_from(sampled_shot, "camera"), parse_digest(sampled_shot.text("content")).value_or(Digest{})});
  }
  if (members.has("seam_jump"))
    measurement.seam_jump = {members.number("seam_jump", 0, limits::picture_side)};
  if (members.has("uneven_light")) measurement.uneven_light = members.number("uneven_light", 0, 10);
  return measurement;
}

Calibration scale_from(const Members& members) {
  const auto pitch = [&](const char* name) {
    return Pixels{members.number(name, limits::smallest_tile, limits::picture_side)};
  };
  Calibration calibration{{pitch("pitch"), pitch(members.has("pitch_z") ? "pitch_z" : "pitch")}};
  if (members.has("step"))
    calibration.step = {members.length("step"), members.length(members.has("step_z") ? "step_z" : "step")};
  if (!members.has("first_row")) return calibration;
  const std::string row = members.text("first_row");
  if (row != "south" && row != "north") throw FormatError(R"("first_row" must be "south" or "north")");
  calibration.first_row = row == "south" ? FirstRow::south : FirstRow::north;
  return calibration;
}

constexpr std::array<std::string_view, 3> base_names{"terrain", "zero", "log"};

CameraHeights cameras_from(const Members& members) {
  const auto* const base = std::ranges::find(base_names, members.text("above"));
  if (base == base_names.end()) throw FormatError(R"("above" must be "terrain", "zero" or "log")");
  return {static_cast<CameraHeights::Above>(base - base_names.begin()),
          {members.number("height", -limits::coordinate, limits::coordinate)},
          parse_digest(members.text("basis")).value_or(Digest{})};
}

}  // namespace

Json to_json(NamedPosition position) { return {json_number(position.x), json_number(position.z)}; }

Json to_json(const Calibration& calibration) {
  Json json{{"format_version", Calibration::format_version},
            {"pitch", json_number(calibration.pitch.x.value)}};
  if (!calibration.pitch.is_square()) json["pitch_z"] = json_number(calibration.pitch.z.value);
  if (calibration.step) {
    json["step"] = json_number(calibration.step->x.value);
    if (!calibration.step->is_square()) json["step_z"] = json_number(calibration.step->z.value);
    json["metres_per_pixel"] = std::round(1e7 * calibration.step->x.value / calibration.pitch.x.value) / 1e7;
  }
  if (calibration.phase) json["phase"] = to_json(*calibration.phase);
  if (calibration.first_row) json["first_row"] = name_of(*calibration.first_row);
  if (calibration.picture_size) json["picture_size"] = to_json(*calibration.picture_size);
  if (calibration.sea) {
    json["sea_colour"] = to_text(calibration.sea->colour);
    json["sea_tolerance"] = calibration.sea->tolerance;
  }
  if (const auto& measurement = calibration.measurement) {
    json["spread"] = measurement->spread.value;
    json["pairs"] = measurement->pairs;
    json["pairs_matched"] = measurement->pairs_matched;
    json["seam_jump"] = measurement->seam_jump.value;
    json["uneven_light"] = measurement->uneven_light;
    json["witnesses"] = Json::array();
    for (const auto& [camera, content] : measurement->sampled_shots) {
      json["witnesses"].push_back({{"camera", to_json(camera)}, {"content", to_text(content)}});
    }
  }
  if (calibration.fov) json["fov"] = json_number(calibration.fov->value);
  if (const auto& cameras = calibration.cameras) {
    json["cameras"] = {{"above", base_names.at(static_cast<std::size_t>(cameras->above))},
                       {"height", cameras->height.value},
                       {"basis", to_text(cameras->basis)}};
  }
  if (calibration.balance) json["balance"] = to_json(*calibration.balance);
  return json;
}

Calibration read_calibration(const std::filesystem::path& path) {
  Calibration calibration;
  read_loose_json_file(path, "Make it again with `tilewright calibrate SHOTS -o FILE`",
                       [&](const Json& json) {
                         const Members members(json);
                         if (members.has("format_version"))
                           refuse_newer_format(path, json, Calibration::format_version);
                         calibration = scale_from(members);
                         if (members.has("phase")) calibration.phase = camera_from(members, "phase");
                         if (members.has("picture_size"))
                           calibration.picture_size = members.size("picture_size");
                         if (members.has("witnesses")) calibration.measurement = measurement_from(members);
                         if (members.has("fov")) calibration.fov = Degrees{members.number("fov", 1, 150)};
                         if (members.has("cameras"))
                           calibration.cameras = cameras_from(Members(members.any("cameras")));
                         if (members.has("balance"))
                           calibration.balance = balance_from(members.any("balance"));
                         if (members.has("sea_colour")) {
                           calibration.sea = Sea{members.colour("sea_colour")};
                           if (members.has("sea_tolerance"))
                             calibration.sea->tolerance = members.integer("sea_tolerance", 1, 255);
                         }
                       });
  return calibration;
}

void write_calibration(const std::filesystem::path& path, const Calibration& calibration) {
  update_file(path, bytes_of(to_text(to_json(calibration))));
}

}  // namespace tilewright

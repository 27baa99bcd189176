#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/camera_options.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "core/image/png/png_writer.hpp"
#include "pipeline/source/capture_calibration.hpp"
#include "pipeline/status/coverage_map.hpp"
#include "pipeline/status/reshoot_plan.hpp"

namespace tilewright {
namespace {

struct StatusArguments : TileArguments {
  CapturePlan camera;  ///< For a reshoot of a capture that had no plan.
  Waits waits;
  std::optional<std::filesystem::path> reshoot;
  std::optional<std::filesystem::path> picture;
};

Json as_json(const CaptureStatus& status, const std::optional<CapturePlan>& plan,
             const std::optional<std::string>& fault) {
  const auto list = [&](Presence presence) {
    Json positions = Json::array();
    for (const NamedPosition position : status.positions(presence)) positions.push_back(to_json(position));
    return positions;
  };
  Json json{{"expected", status.cameras.size()},
            {"present", status.positions(Presence::present).size()},
            {"missing", list(Presence::missing)},
            {"damaged", list(Presence::damaged)},
            {"causes", Json::array()},
            {"unexpected", status.unexpected}};
  for (const auto& [tile, error] : status.faults) json["causes"].push_back(to_json(error));
  if (plan)
    json.update(Json{{"predicted_pitch", plan->pitch().value},
                     {"pitch", status.pitch ? Json(status.pitch->value) : Json()},
                     {"camera_fault", fault ? Json(*fault) : Json()}});
  return json;
}

std::string as_text(const CaptureStatus& status, const std::optional<CapturePlan>& plan,
                    const std::optional<std::string>& fault) {
  constexpr std::size_t most_listed = 10;
  const std::vector<NamedPosition> missing = status.positions(Presence::missing);
  std::string text = status.cameras.empty() ? "" : coverage_as_text(status);
  text += fmt::format("{} of {} present (#), {} missing (.), {} damaged (X){}\n",
                      status.positions(Presence::present).size(), status.cameras.size(), missing.size(),
                      status.faults.size(),
                      status.unexpected > 0 ? fmt::format("; {} more not expected", status.unexpected) : "");
  for (std::size_t i = 0; i < std::min(most_listed, missing.size()); ++i)
    text += fmt::format("Missing  {},{}\n", missing[i].x, missing[i].z);
  std::size_t listed = 0;
  for (const auto& [tile, error] : status.faults) {
    if (++listed <= most_listed) text += fmt::format("Damaged  {}: {}\n", error.file(), error.cause());
  }
  if (std::max(listed, missing.size()) > most_listed) text += "--json lists them all\n";
  if (plan && fault) text += fmt::format("Camera   {}\n", *fault);
  if (plan && !fault && status.pitch)
    text +=
        fmt::format("Pitch    {:.1f} px, as planned ({:.1f})\n", status.pitch->value, plan->pitch().value);
  return text;
}

ExitCode show_status(StatusArguments& arguments, Console& console) {
  const TileJob& job = arguments.resolved(console);
  const std::optional<CapturePlan>& given = job.crop.plan;
  const CaptureStatus status =
      find_capture_status(job.source, job.crop, given || arguments.reshoot, console.run());
  if (arguments.reshoot && !status.is_in_whole_metres)
    throw UsageError(
        "-o plans a reshoot for the editor's script, which needs <prefix>_<x>_<z> in whole metres on one "
        "step");
  const CapturePlan plan = given ? *given : plan_behind(status, arguments.camera);
  const std::optional<std::string> fault = camera_fault(plan, status.frame, status.pitch);
  if (fault && !given) console.warn(*fault + ". Give the reshoot the capture's own --fov and --altitude");
  if (arguments.reshoot) write_plan(*arguments.reshoot, reshoot_of(plan, status, arguments.waits));
  if (arguments.picture && !status.cameras.empty())
    write_file(*arguments.picture, encode_png(coverage_as_picture(status), PngEffort::compact));

  Console::answer(console.wants_json() ? to_text(as_json(status, given, fault))
                                       : as_text(status, given, fault));
  if (arguments.reshoot && !console.wants_json())
    console.summary(
        fmt::format("Wrote {} with {}\n", to_text(*arguments.reshoot),
                    counted(status.cameras.size() - status.positions(Presence::present).size(), "position")));
  const bool is_whole = status.positions(Presence::present).size() == status.cameras.size();
  return is_whole && !(given && fault) ? exit_done : exit_faults_found;
}

}  // namespace

Command capture_status_command() {
  const auto arguments = std::make_shared<StatusArguments>();
  Command command{
      "capture status",
      "Exit 3 if screenshots are missing or damaged, and plan their reshoot",
      "tilewright capture status shots --plan plan.txt -o reshoot.txt",
      {argument("SHOTS", "A folder of screenshots", store(arguments->job.source, read_path)),
       {"-o,--output", "FILE", "Write a plan of what must be shot again",
        store(arguments->reshoot, read_output)},
       {"--picture", "FILE", "Draw the coverage, as a .png", store(arguments->picture, read_png_output)}},
      [arguments](Console& console) { return show_status(*arguments, console); }};
  command.add("Options", screenshot_options(*arguments));
  command.add("Map", map_options(arguments->map));
  command.add("Options", {pitch_option(arguments->job.crop), origin_option(arguments->job.crop),
                          tile_step_option(arguments->job.crop)});
  command.add("Map", {region_option(arguments->job.crop)});
  command.add("The reshoot's camera, without --plan", camera_options(arguments->camera, arguments->waits));
  return command;
}

}  // namespace tilewright

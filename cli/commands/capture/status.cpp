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
  CapturePlan camera;  ///< The camera for a reshoot, if the capture had no plan.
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
    json.update(Json{{"not_reshot", status.not_reshot.size()},
                     {"predicted_pitch", plan->pitch().value},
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
  if (!status.not_reshot.empty())
    text += fmt::format("Reshoot  unfinished: {} counted as missing for being older than the plan's file\n",
                        counted(status.not_reshot.size(), "screenshot"));
  if (plan && fault) text += fmt::format("Camera   {}\n", *fault);
  if (plan && !fault && status.pitch)
    text +=
        fmt::format("Pitch    {:.1f} px, as planned ({:.1f})\n", status.pitch->value, plan->pitch().value);
  return text;
}

ExitCode show_status(StatusArguments& arguments, Console& console) {
  const TileJob& job = arguments.resolved(console);
  const std::optional<CapturePlan>& given_plan = job.crop.plan;
  const CaptureStatus status =
      find_capture_status(job.source, job.crop, given_plan || arguments.reshoot, console.run());
  if (arguments.reshoot && !status.is_in_whole_metres)
    throw UsageError(
        "-o plans a reshoot for the addon, which needs screenshots named <prefix>_<x>_<z> in whole metres, "
        "with the same step on both axes");
  const CapturePlan plan = given_plan ? *given_plan : plan_behind(status, arguments.camera);
  const std::optional<std::string> fault = camera_fault(plan, status.frame, status.pitch);
  if (fault && !given_plan)
    console.warn(*fault + ". Give the reshoot the capture's own --fov and --altitude");
  if (arguments.reshoot) write_plan(*arguments.reshoot, reshoot_of(plan, status, arguments.waits));
  if (arguments.picture && !status.cameras.empty())
    write_file(*arguments.picture, encode_png(coverage_as_picture(status), PngEffort::compact));

  Console::answer(console.wants_json() ? to_text(as_json(status, given_plan, fault))
                                       : as_text(status, given_plan, fault));
  if (arguments.reshoot && !console.wants_json())
    console.summary(
        fmt::format("Wrote {} with {}\n", to_text(*arguments.reshoot),
                    counted(status.cameras.size() - status.positions(Presence::present).size(), "position")));
  const bool is_complete = status.positions(Presence::present).size() == status.cameras.size();
  return is_complete && !(given_plan && fault) ? exit_done : exit_faults_found;
}

}  // namespace

Command capture_status_command() {
  const auto arguments = std::make_shared<StatusArguments>();
  TileJob& job = arguments->job;
  return {
      .name = "capture status",
      .summary = "Find missing and damaged screenshots, and plan their reshoot",
      .description = R"(
Reads every screenshot in SHOTS, and prints a map of which are present, missing or damaged. With `--output`,
it writes a plan that shoots only the missing and damaged ones again.

It expects the positions of `--plan`, or else the cells of `--map`, or else the rectangle around the
screenshots that it finds. A `_tile` crop counts as present, and so does a tombstone, the `.done` file that
stands for a deleted screenshot. With `--plan`, it also compares the screenshots' size and pitch with the
plan's.

Where the plan asks for a reshoot, a screenshot counts as missing while it is older than the plan's file. So
keep the files' dates if you copy them, as `cp -p` does.

A screenshot counts as damaged in these cases. `build` makes no master from it and never deletes it, but
`--keep-suspect` accepts the last three kinds.

- It is cut off, or fails a checksum.
- Its size differs from the most common size.
- It is black: 98% of its pixels are within 6 of black.
- It repeats the view of a neighbour, or of the screenshot before it in `cameras.log`.
- It is misplaced: `cameras.log` puts its camera more than 1/200 of a step from the position in its name.
)",
      .example = "tilewright capture status shots --plan plan.txt -o reshoot.txt",
      .options = joined(
          {group("Options", {shots_argument(job),
                             {"-o,--output", "FILE", "Write a plan of the positions that must be shot again",
                              file_output(arguments->reshoot)},
                             {"--picture", "FILE",
                              "Draw the map of present, missing and damaged screenshots in this .png file",
                              chart_output(arguments->picture)}}),
           source_options(*arguments), map_options(arguments->map), group("Map", {region_option(job.crop)}),
           group("Camera for the reshoot, without --plan",
                 camera_options(arguments->camera, arguments->waits))}),
      .json = {{"`expected`, `present`",
                "The numbers of screenshots that should be there, and that are there and valid"},
               {"`missing`, `damaged`", "The `[x, z]` of each such screenshot"},
               {"`causes`", "The `file` and the `cause` of each damaged screenshot"},
               {"`unexpected`", "The number of screenshots at positions that were not expected"},
               {"`not_reshot`",
                "With `--plan`: how many of the missing ones have a screenshot from before their reshoot"},
               {"`predicted_pitch`, `pitch`",
                "With `--plan`: the plan's pitch, and the measured one or null"},
               {"`camera_fault`", "With `--plan`: how the camera differs from the plan, or null"}},
      .exit_codes = {{exit_faults_found,
                      "A screenshot is missing or damaged. With `--plan`, also if the size differs from the "
                      "plan's, or the pitch differs by more than 2.5%"}},
      .run = run_with(arguments, show_status)};
}

}  // namespace tilewright

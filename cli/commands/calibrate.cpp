#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "cli/reports/tile_report.hpp"
#include "pipeline/inspections.hpp"

namespace tilewright {
namespace {

struct CalibrateArguments : TileArguments {
  std::optional<std::filesystem::path> output;
};

ExitCode calibrate(CalibrateArguments& arguments, Console& console) {
  const Calibration calibration = run_calibrate(arguments.resolved(console), console.run());
  if (arguments.output) write_calibration(*arguments.output, calibration);
  if (console.wants_json()) {
    Console::answer(to_json(calibration));
  } else {
    Console::answer(describe_calibration(calibration, arguments.job.crop.corrections));
    if (calibration.sea) Console::answer("Sea      " + to_text(calibration.sea->colour) + '\n');
  }
  return exit_done;
}

}  // namespace

Command calibrate_command() {
  const auto arguments = std::make_shared<CalibrateArguments>();
  TileJob& job = arguments->job;
  return {
      .name = "calibrate",
      .summary = "Measure how far the ground moves between screenshots",
      .description = R"(
Measures the pitch: the number of pixels that the ground moves between neighbouring screenshots. `build` and
`crop` do this themselves, so use this command to see the measurement, or to store it for `--calibration`.

It reports the pitch, the metres that one pixel covers, the number of pairs of screenshots that it used, and
the spread of their results. With `--relief HEIGHTS` it also finds the cameras' height, and with `--balance`
each screenshot's exposure and colour. With `--balance` it also takes the tiles of a finished map.
)",
      .example = "tilewright calibrate shots -o calibration.json",
      .options = joined(
          {group("Options",
                 {shots_argument(job),
                  {"-o,--output", "FILE", "Store the result in this file, for `--calibration`",
                   file_output(arguments->output)},
                  flag("--skip-sea", "Also find the sea's colour", job.compress.skip_sea),
                  flag("--force", "Has no effect. It is accepted so that a script can pass it to every stage",
                       job.policy.force)}),
           map_options(arguments->map), source_options(*arguments), correction_options(job.crop.corrections),
           height_options(arguments->heights())}),
      .json =
          {{"`pitch`, `step`",
            "The pitch in pixels and the step in metres. `pitch_z` and `step_z` are the northward ones, "
            "where they differ"},
           {"`metres_per_pixel`", "The step divided by the pitch"},
           {"`pairs`, `spread`",
            "The number of pairs of screenshots that were used, and the spread of their pitches in pixels"},
           {"`sea_colour`, `sea_tolerance`", "With `--skip-sea`, what was found of the sea"},
           {"Others",
            "The result is the same document that `--output` stores, so it also has the members that later "
            "runs need"}},
      .exit_codes = {{exit_bad_data, "This includes screenshots on which the pitch cannot be measured"}},
      .run = run_with(arguments, calibrate)};
}

}  // namespace tilewright

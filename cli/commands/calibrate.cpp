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
  Command command{
      "calibrate",
      "Measure how far the ground moves between screenshots",
      "tilewright calibrate shots -o calibration.json",
      {argument("SHOTS", "A folder of screenshots", store(job.source, read_path)),
       {"-o,--output", "FILE", "Store the result, for --calibration", store(arguments->output, read_output)},
       flag("--skip-sea", "Find the sea's colour too", job.compress.skip_sea),
       flag("--force", "For scripts that give it to every stage; nothing is reused here", job.policy.force)},
      [arguments](Console& console) { return calibrate(*arguments, console); }};
  command.add("Options", screenshot_options(*arguments));
  command.add("Options", {pitch_option(job.crop), origin_option(job.crop), tile_step_option(job.crop)});
  command.add("Options", correction_options(job.crop.corrections));
  command.add("Heights", height_unit_options(arguments->heights()));
  command.add("Map", map_options(arguments->map));
  return command;
}

}  // namespace tilewright

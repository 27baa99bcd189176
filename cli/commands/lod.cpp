#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {

Command lod_command() {
  const auto arguments = std::make_shared<TileArguments>();
  TileJob& job = arguments->job;
  Command command{"lod",
                  "Merge the masters into a power-of-two pyramid",
                  "tilewright lod work --levels 6",
                  {argument("WORK", "A folder that crop made", store(job.work, read_path))},
                  [arguments](Console& console) {
                    const Report report = run_lod(arguments->resolved(console), console.run());
                    return present(
                        report, arguments->job,
                        "Next: tilewright compress " + to_text(arguments->job.work.value()) + " SITE",
                        console);
                  }};
  command.add("Tiles", lod_options(job.lod));
  command.add("Map", map_options(arguments->map));
  command.add("Rebuilds", rebuild_options(job.policy));
  return command;
}

}  // namespace tilewright

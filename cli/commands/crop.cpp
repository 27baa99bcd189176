#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {

Command crop_command() {
  const auto arguments = std::make_shared<TileArguments>();
  TileJob& job = arguments->job;
  Command command{"crop",
                  "Cut the lossless LOD 0 masters",
                  "tilewright crop shots work --map everon",
                  {argument("SOURCE", "A folder of screenshots or tiles, a tile archive, or one picture",
                            store(job.source, read_path)),
                   argument("WORK", "The folder for the masters", store(job.work, read_path))},
                  [arguments](Console& console) {
                    const Report report = run_crop(arguments->resolved(console), console.run());
                    return present(report, arguments->job,
                                   "Next: tilewright lod " + to_text(arguments->job.work.value()), console);
                  }};
  command.add("Map", map_options(arguments->map));
  command.add("Crop", crop_options(*arguments));
  command.add("Crop", correction_options(job.crop.corrections));
  command.add("Heights", height_unit_options(arguments->heights()));
  command.add("Rebuilds", rebuild_options(job.policy));
  return command;
}

}  // namespace tilewright

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {

Command compress_command() {
  const auto arguments = std::make_shared<TileArguments>();
  TileJob& job = arguments->job;
  Command command{"compress",
                  "Encode the masters as a site's tiles, and write map.json",
                  "tilewright compress work site --format webp --skip-sea",
                  {argument("WORK", "A folder that crop made", store(job.work, read_path)),
                   argument("SITE", "The folder for the map", store(job.site, read_path))},
                  [arguments](Console& console) {
                    const Report report = run_compress(arguments->resolved(console), console.run());
                    return present(report, arguments->job, "Next: tilewright export site SITE", console);
                  }};
  command.add("Tiles", compress_options(job.compress));
  command.add("Tone", shade_options(job.compress.shade));
  command.add("Tone", tone_options(job.compress.encoding.tone));
  command.add("Heights", height_options(arguments->heights()));
  command.add("Map", map_options(arguments->map));
  command.add("Rebuilds", rebuild_options(job.policy));
  command.add("Rebuilds",
              {flag("--prune", "Remove tiles from a site that another work folder made", job.crop.prune)});
  return command;
}

}  // namespace tilewright

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {
namespace {

ExitCode crop(TileArguments& arguments, Console& console) {
  const TileJob& job = arguments.resolved(console);
  return print_report(run_crop(job, console.run()), job, "Next: tilewright lod " + to_text(job.work.value()),
                      console);
}

}  // namespace

Command crop_command() {
  const auto arguments = std::make_shared<TileArguments>();
  TileJob& job = arguments->job;
  return {
      .name = "crop",
      .summary = "Cut the source into lossless tiles: the first stage of build",
      .description = R"(
Cuts SOURCE into masters, the lossless tiles of the finest level (LOD 0), and stores them in the work folder
WORK. This is the first stage of `build`, and `lod` is the next.

Each screenshot gives one tile. The camera at x looks at the centre of the tile in column floor(x / step),
and likewise for z. The tile is the square at the screenshot's centre whose side is the pitch, rounded. Its
pixels are copied unchanged, unless `--relief`, `--balance` or `--tile-size` is given.

With `--tile-step`, the tiles are cut across the screenshots instead. But with `--relief` or
`--delete-screenshots` each screenshot still gives one master, which `compress` splits into the site's tiles.

The pitch is measured once and stored in the work folder. With `--map` or `--extent`, no tile is made that
lies wholly off the map, and the work folder remembers the map for the later stages.
)",
      .example = "tilewright crop shots work --map everon",
      .options =
          joined({group("Arguments", {source_argument(job),
                                      argument("WORK", "The work folder in which to store the masters",
                                               store(job.work, read_path))}),
                  map_options(arguments->map), cutting_options(*arguments), rebuild_options(job.policy),
                  deletion_options(job.crop), height_options(arguments->heights())}),
      .json = report_members({.source = true}),
      .exit_codes = {{exit_bad_data, "A damaged input gives this code after all other tiles have been made"}},
      .run = run_with(arguments, crop)};
}

}  // namespace tilewright

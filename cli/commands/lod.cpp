#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"

namespace tilewright {
namespace {

ExitCode lod(TileArguments& arguments, Console& console) {
  const TileJob& job = arguments.resolved(console);
  const std::string next = "Next: tilewright compress " + to_text(job.work.value()) + " SITE";
  return print_report(run_lod(job, console.run()), job, next, console);
}

}  // namespace

Command lod_command() {
  const auto arguments = std::make_shared<TileArguments>();
  TileJob& job = arguments->job;
  return {.name = "lod",
          .summary = "Make the coarser levels of detail: the second stage of build",
          .description = R"(
Makes the masters of the coarser levels of detail (LODs) in the work folder WORK. This is the second stage
of `build`, between `crop` and `compress`.

Each tile is made from the four tiles of the finer level that it covers. A pixel is the rounded mean of 2x2
pixels there, weighted by how much of each was captured. The parent of tile i is floor(i / 2), also for
negative i.
)",
          .example = "tilewright lod work --levels 6",
          .options = joined({group("Arguments", {argument("WORK", "A work folder that `crop` or `build` made",
                                                          input(job.work))}),
                             lod_options(job.lod), map_options(arguments->map), rebuild_options(job.policy)}),
          .json = report_members({}),
          .run = run_with(arguments, lod)};
}

}  // namespace tilewright

#include "cli/commands.hpp"
#include "cli/tile_options.hpp"
#include "cli/tile_report.hpp"
#include "cli/values.hpp"

namespace tilewright {
namespace {

struct BuildArguments : TileArguments {
  bool one_shot = false;
};

ExitCode build(BuildArguments& arguments, Console& console) {
  TileJob& job = arguments.job;
  if (arguments.one_shot && job.crop.delete_screenshots) {
    throw UsageError("--delete-screenshots needs the masters, which --one-shot does not keep");
  }
  if (arguments.one_shot && job.work)
    throw UsageError("--one-shot keeps no work folder, so --work does not go with it");
  if (!arguments.one_shot && !job.work) job.work = usual_work_folder(job.site);

  const Report report = run_build(arguments.resolved(), console.run());
  return present(report, job, "Open " + to_text(job.site / viewer_page), console);
}

}  // namespace

Command build_command() {
  const auto arguments = std::make_shared<BuildArguments>();
  TileJob& job = arguments->job;
  Command command{
      "build",
      "Make a browsable map: crop, lod, compress and export site in one pass",
      "tilewright build shots site --map everon",
      {argument("SOURCE", "A folder of screenshots, a tile tree, or one picture",
                store(job.source, read_path)),
       argument("SITE", "The folder for the map", store(job.site, read_path)),
       {"--work", "DIR", "The folder for the lossless masters (SITE.work)", store(job.work, read_path)},
       flag("--one-shot", "Keep no work folder", arguments->one_shot)},
      [arguments](Console& console) { return build(*arguments, console); }};
  command.add("Map", map_options(arguments->map));
  command.add("Crop", crop_options(job.crop));
  command.add("Tiles", lod_options(job.lod));
  command.add("Tiles", compress_options(job.compress));
  command.add("Tone", tone_options(job.compress.encoding.tone));
  add_viewer_options(command, job.viewer);
  command.add("Rebuilds", rebuild_options(job.policy));
  return command;
}

}  // namespace tilewright

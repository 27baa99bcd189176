#include <fmt/core.h>
#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "cli/reports/tile_report.hpp"
#include "pipeline/folders/work_folder.hpp"
#include "pipeline/watch/watch.hpp"

namespace tilewright {
namespace {

struct BuildArguments : TileArguments {
  bool one_shot = false;
  bool watch = false;
};

Shard read_shard(const std::string& text) {
  constexpr int most = 10'000;
  const std::vector<std::string_view> parts = split(text, '/');
  const std::int64_t number = parse_integer(trimmed(parts.front())).value_or(0);
  const std::int64_t count = parse_integer(trimmed(parts.back())).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count || count > most) {
    throw FormatError(fmt::format("I/N with I from 1 to N, and N up to {}", most));
  }
  return {static_cast<int>(number), static_cast<int>(count)};
}

ExitCode build(BuildArguments& arguments, Console& console) {
  TileJob& job = arguments.job;
  if (arguments.one_shot && job.crop.delete_screenshots) {
    throw UsageError("--delete-screenshots needs the masters, which --one-shot does not keep");
  }
  if (arguments.one_shot && job.work)
    throw UsageError("--one-shot keeps no work folder, so --work does not go with it");
  if (arguments.one_shot && job.shard)
    throw UsageError("--shard needs the masters, which --one-shot does not keep");
  if (arguments.watch && (arguments.one_shot || job.shard || job.policy.dry_run))
    throw UsageError("--watch does not go with --one-shot, --shard or --dry-run");
  if (!arguments.one_shot && !job.work) job.work = default_work_folder(job.site);

  const Report report = arguments.watch ? run_watch(arguments.resolved(console), console.run())
                                        : run_build(arguments.resolved(console), console.run());
  const std::string next = job.shard ? "Next: when all shards are done, the same build without --shard"
                                     : how_to_open(job.site, job.archive);
  return present(report, job, next, console);
}

}  // namespace

Command build_command() {
  const auto arguments = std::make_shared<BuildArguments>();
  TileJob& job = arguments->job;
  Command command{
      "build",
      "Make a browsable map: crop, lod, compress and export site in one pass",
      "tilewright build shots site --map everon",
      {argument("SOURCE", "A folder of screenshots or tiles, a tile archive, or one picture",
                store(job.source, read_path)),
       argument("SITE", "The folder for the map", store(job.site, read_path)),
       {"--work", "DIR", "The folder for the lossless masters (SITE.work)", store(job.work, read_path)},
       flag("--one-shot", "Keep no work folder", arguments->one_shot),
       flag("--watch", "Make tiles while the capture runs, until the --plan is done or Ctrl-C",
            arguments->watch),
       {"--shard", "I/N", "Make only part I of N; a plain build then finishes the site",
        store(job.shard, read_shard)}},
      [arguments](Console& console) { return build(*arguments, console); }};
  command.add("Map", map_options(arguments->map));
  command.add("Crop", crop_options(*arguments));
  command.add("Crop", correction_options(job.crop.corrections));
  command.add("Tiles", lod_options(job.lod));
  command.add("Tiles", compress_options(job.compress));
  command.add("Tone", shade_options(job.compress.shade));
  command.add("Tone", tone_options(job.compress.encoding.tone));
  add_viewer_options(command, job.viewer);
  command.add("Viewer", {archive_option(job.archive)});
  command.add("Rebuilds", rebuild_options(job.policy));
  return command;
}

}  // namespace tilewright

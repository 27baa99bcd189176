#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "core/limits.hpp"
#include "export/mosaic.hpp"

namespace tilewright {
namespace {

struct MosaicArguments : MosaicOptions {
  std::filesystem::path site;
};

ExitCode export_mosaic(const MosaicArguments& arguments, Console& console) {
  if (arguments.output.empty()) throw UsageError("--output is needed");
  const OpenedSite site(arguments.site);
  site.refuse_to_replace(arguments.output);
  const MosaicReport report = write_mosaic(site.tiles, arguments, console.run());

  if (console.wants_json()) {
    Console::answer(Json{{"output", to_text(arguments.output)},
                         {"world_file", to_text(report.world_file)},
                         {"lod", report.lod},
                         {"size", to_json(report.size)},
                         {"bounds", to_json(report.bounds)},
                         {"metres_per_pixel", report.metres_per_pixel}});
  } else {
    console.summary(fmt::format("Wrote {} and {}: LOD {}, {} pixels of {:.3g} m\n", to_text(arguments.output),
                                to_text(report.world_file), report.lod, to_text(report.size),
                                report.metres_per_pixel));
  }
  return exit_done;
}

}  // namespace

Command export_mosaic_command() {
  const auto arguments = std::make_shared<MosaicArguments>();
  return {"export mosaic",
          "Join a level or region of a site into one picture, with a world file",
          "tilewright export mosaic site -o corner.png --region 0,0,400,300",
          {argument("SITE", "A folder that compress or build made", store(arguments->site, read_path)),
           {"-o,--output", "FILE", "A .png, .jpg, .tif or .webp", store(arguments->output, read_output)},
           {"--lod", "N", "The level; 0 is the finest (the finest within 16,000 px a side)",
            store(arguments->lod, read_integer, 0, limits::levels - 1)},
           {"--region", "W,S,E,N", "Only this ground (all that has tiles)",
            store(arguments->region, read_region)},
           {"--quality", "Q", "From 1 to 100, for .jpg and .webp (85)",
            store(arguments->quality, read_integer, 1, 100)}},
          [arguments](Console& console) { return export_mosaic(*arguments, console); }};
}

}  // namespace tilewright

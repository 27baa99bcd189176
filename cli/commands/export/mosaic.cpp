#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/output.hpp"
#include "core/limits.hpp"
#include "export/mosaic.hpp"

namespace tilewright {
namespace {

struct MosaicArguments : MosaicOptions {
  std::filesystem::path site;
};

ExitCode export_mosaic(const MosaicArguments& arguments, Console& console) {
  const OpenedSite site(arguments.site);
  site.require_first_layer(console);
  site.refuse_to_replace(arguments.output);
  const MosaicReport report = write_mosaic(site.tiles, arguments, console.run());

  console.summary(
      fmt::format("Wrote {} and {}: LOD {}, {} pixels of {:.3g} m\n", to_text(arguments.output),
                  to_text(report.world_file), report.lod, to_text(report.size), report.metres_per_pixel),
      Json{{"output", to_text(arguments.output)},
           {"world_file", to_text(report.world_file)},
           {"lod", report.lod},
           {"size", to_json(report.size)},
           {"bounds", to_json(report.bounds)},
           {"metres_per_pixel", report.metres_per_pixel}});
  return exit_done;
}

}  // namespace

Command export_mosaic_command() {
  const auto arguments = std::make_shared<MosaicArguments>();
  return {
      .name = "export mosaic",
      .summary = "Join a site's tiles into one picture",
      .description = R"(
Joins the tiles of one level of SITE into one picture. Beside it, it writes a world file (.pgw, .jgw, .tfw
or .wpw), which tells a GIS program where the picture lies in metres.

It reads the site's own tiles, so build the site with `--format png` for a lossless picture. A side may have
up to 200,000 pixels, or 65,500 in JPEG and 16,383 in WebP. About three rows of tiles are in memory at a
time, except for WebP, which needs the whole picture.
)",
      .example = "tilewright export mosaic site -o corner.png --region 0,0,400,300",
      .options = group("Options",
                       {site_argument(arguments->site),
                        {"-o,--output", "FILE", "The picture to write: a .png, .jpg, .tif or .webp",
                         file_output(arguments->output).required()},
                        {"--lod", "N", "The level of detail. 0 is the finest",
                         store(arguments->lod, read_integer, 0, limits::levels - 1)
                             .by_default(fmt::format("the finest that fits in {} pixels a side",
                                                     MosaicOptions::default_side))},
                        {"--region", "W,S,E,N",
                         "Show only this rectangle, given by its west, south, east and north edges in metres",
                         store(arguments->region, read_region).by_default("all the ground that has tiles")},
                        {"--quality", "Q", "The quality of a .jpg or .webp, from 1 to 100",
                         store(arguments->quality, read_integer, 1, 100)}}),
      .json = {{"`output`, `world_file`", "The two files that were written"},
               {"`lod`, `metres_per_pixel`", "The level that was used, and its scale"},
               {"`size`", "The picture's width and height in pixels"},
               {"`bounds`", "Its west, south, east and north edges in metres"}},
      .run = run_with(arguments, export_mosaic)};
}

}  // namespace tilewright

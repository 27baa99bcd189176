#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/output.hpp"
#include "export/archive/mbtiles_writer.hpp"
#include "export/archive/pmtiles_writer.hpp"
#include "export/site/tilejson.hpp"

// The three commands that hand a site's tiles to other programs: export pmtiles, mbtiles and tilejson.
namespace tilewright {
namespace {

struct TileSetArguments {
  std::filesystem::path site;
  std::optional<std::filesystem::path> output;
  std::string url;
  Credits credits;
};

using WriteArchive = ArchiveReport (*)(const TileSet&, const std::filesystem::path&, const Run&);

ArchiveReport write_pmtiles_file(const TileSet& set, const std::filesystem::path& path, const Run& run) {
  StagedFile file(path);
  const ArchiveReport report = write_pmtiles(set, file, run);
  file.finish();
  return report;
}

ExitCode export_archive(const TileSetArguments& arguments, const std::string& extension, WriteArchive write,
                        Console& console) {
  const std::filesystem::path& output = arguments.output.value();
  if (const std::string given = lower_case(to_text(output.extension()));
      given.ends_with("tiles") && given != '.' + extension)
    throw UsageError(fmt::format("export {} does not write a {} file", extension, given));
  const OpenedSite site(arguments.site);
  site.require_first_layer(console);
  site.refuse_to_replace(output);
  const ArchiveReport report = write(TileSet(site.tiles, arguments.credits, console), output, console.run());

  const std::uint64_t bytes = status_of(output).value_or(FileStatus{}).size;
  console.summary(fmt::format("Wrote {}: {} ({} distinct) in zooms {} to {}, {}\n", to_text(output),
                              counted(report.tiles, "tile"), report.distinct, report.min_zoom,
                              report.max_zoom, describe_bytes(bytes)),
                  Json{{"output", to_text(output)},
                       {"tiles", report.tiles},
                       {"distinct", report.distinct},
                       {"min_zoom", report.min_zoom},
                       {"max_zoom", report.max_zoom},
                       {"bytes", bytes}});
  return exit_done;
}

ExitCode export_tilejson(const TileSetArguments& arguments, Console& console) {
  const OpenedSite site(arguments.site);
  site.require_first_layer(console);
  const Json document = make_tilejson(TileSet(site.tiles, arguments.credits, console), arguments.url);
  if (arguments.output) site.refuse_to_replace(*arguments.output);
  if (write_or_print(to_text(document), arguments.output))
    console.summary("Wrote " + to_text(arguments.output.value()) + '\n', document);
  return exit_done;
}

std::string read_url(const std::string& text) {
  const std::size_t scheme = text.find("://");
  if (scheme == 0 || scheme == std::string::npos || scheme + 3 == text.size()) {
    throw FormatError("an absolute address, such as https://example.org/map");
  }
  return text;
}

Options tile_set_options(TileSetArguments& arguments, const Options& own) {
  return joined({group("Options", {site_argument(arguments.site)}), group("Options", own),
                 group("Options", {{"--title", "TEXT", "The name to put in the metadata",
                                    store(arguments.credits.title, read_text).by_default("the map's title")},
                                   {"--attribution", "TEXT", "The credit to put in the metadata",
                                    store(arguments.credits.attribution, read_text)}})});
}

constexpr const char* numbering_description = R"(
Identical tiles are stored once, and a missing or damaged tile stops the export. Tiles have the numbers of
the `xyz` layout, whatever the site's own layout is.

The format assumes a globe, so zoom 0 stands for the whole of Web Mercator, and the bounds in degrees follow
from that. The metadata has the true values in metres: `world_bounds`, `xyz_origin`, `step` and `tile_size`.
)";

Command archive_command(const std::string& format, const std::string& opening, WriteArchive write) {
  const auto arguments = std::make_shared<TileSetArguments>();
  const std::string extension = lower_case(format);
  return {
      .name = "export " + extension,
      .summary = fmt::format("Pack a site's tiles into one {} file", format),
      .description = opening + numbering_description,
      .example = fmt::format("tilewright export {0} site -o everon.{0}", extension),
      .options = tile_set_options(*arguments, {{"-o,--output", "FILE", "The archive to write",
                                                file_output(arguments->output).required()}}),
      .json = {{"`output`, `bytes`", "The file that was written, and its size"},
               {"`tiles`, `distinct`", "The number of tiles, and the number of different ones among them"},
               {"`min_zoom`, `max_zoom`", "The coarsest and the finest zoom level"}},
      .run = [arguments, extension, write](Console& console) {
        return export_archive(*arguments, extension, write, console);
      }};
}

}  // namespace

Command export_pmtiles_command() {
  return archive_command("PMTiles", R"(
Packs the tiles of SITE into one PMTiles version 3 archive, for viewers such as MapLibre. For an archive
with tilewright's own viewer, use `export site --archive`.
)",
                         write_pmtiles_file);
}

Command export_mbtiles_command() {
  return archive_command("MBTiles", R"(
Packs the tiles of SITE into one MBTiles 1.3 file, for tile servers and GIS programs. Its rows count from
the south, as the format requires.
)",
                         write_mbtiles);
}

Command export_tilejson_command() {
  const auto arguments = std::make_shared<TileSetArguments>();
  return {.name = "export tilejson",
          .summary = "Describe a published site's tiles for other viewers",
          .description = R"(
Writes a TileJSON 3.0.0 document, which tells other viewers where the tiles of SITE are published and what
they cover.

An archived site gets a `pmtiles://` address. Loose tiles in the `enfusion` layout cannot be described,
because no TileJSON template fits their paths.
)",
          .example = "tilewright export tilejson site --url https://example.org/everon -o site/tiles.json",
          .options =
              tile_set_options(*arguments, {{"--url", "URL",
                                             "The address at which the site's folder is published, or a tile "
                                             "server's template with `{z}` in it",
                                             store(arguments->url, read_url).required()},
                                            {"-o,--output", "FILE", "The file to write",
                                             text_output(arguments->output).by_default("standard output")}}),
          .json = {{"`tilejson`, `tiles` and others", "The TileJSON document itself"}},
          .run = run_with(arguments, export_tilejson)};
}

}  // namespace tilewright

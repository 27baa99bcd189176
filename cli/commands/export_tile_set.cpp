#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "export/archive/mbtiles_writer.hpp"
#include "export/archive/pmtiles_writer.hpp"
#include "export/site/tilejson.hpp"

namespace tilewright {
namespace {

// The three commands that hand a site's tiles to other programs.

struct TileSetArguments {
  std::filesystem::path site;
  std::optional<std::filesystem::path> output;
  std::optional<std::string> url;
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
  const std::filesystem::path& output = required(arguments.output, "--output");
  if (const std::string given = lower_case(to_text(output.extension()));
      given.ends_with("tiles") && given != '.' + extension)
    throw UsageError(fmt::format("export {} does not write a {} file", extension, given));
  const OpenedSite site(arguments.site);
  site.refuse_to_replace(output);
  const ArchiveReport report = write(TileSet(site.tiles, arguments.credits, console), output, console.run());

  const std::uint64_t bytes = status_of(output).value_or(FileStatus{}).size;
  if (console.wants_json()) {
    Console::answer(Json{{"output", to_text(output)},
                         {"tiles", report.tiles},
                         {"distinct", report.distinct},
                         {"min_zoom", report.min_zoom},
                         {"max_zoom", report.max_zoom},
                         {"bytes", bytes}});
  } else {
    console.summary(fmt::format("Wrote {}: {} ({} distinct) in zooms {} to {}, {}\n", to_text(output),
                                counted(report.tiles, "tile"), report.distinct, report.min_zoom,
                                report.max_zoom, describe_bytes(bytes)));
  }
  return exit_done;
}

ExitCode export_tilejson(const TileSetArguments& arguments, Console& console) {
  const std::string& url = required(arguments.url, "--url");
  const OpenedSite site(arguments.site);
  const Json document = make_tilejson(TileSet(site.tiles, arguments.credits, console), url);
  if (arguments.output) site.refuse_to_replace(*arguments.output);
  if (!deliver(to_text(document), arguments.output)) return exit_done;
  if (console.wants_json()) {
    Console::answer(document);
  } else {
    console.summary("Wrote " + to_text(arguments.output.value()) + '\n');
  }
  return exit_done;
}

std::string read_url(const std::string& text) {
  const std::size_t scheme = text.find("://");
  if (scheme == 0 || scheme == std::string::npos || scheme + 3 == text.size()) {
    throw FormatError("an absolute address, such as https://example.org/map");
  }
  return text;
}

std::vector<Option> options_for(TileSetArguments& arguments, const std::string& output_help,
                                Setter set_output) {
  return {
      argument("SITE", "A folder that compress or build made", store(arguments.site, read_path)),
      {"-o,--output", "FILE", output_help, std::move(set_output)},
      {"--title", "TEXT", "The name in the metadata (the map's)", store(arguments.credits.title, read_text)},
      {"--attribution", "TEXT", "The credit in the metadata",
       store(arguments.credits.attribution, read_text)}};
}

Command archive_command(const std::string& extension, const std::string& format, WriteArchive write) {
  const auto arguments = std::make_shared<TileSetArguments>();
  return {"export " + extension, fmt::format("Pack a site's tiles into one {} file", format),
          fmt::format("tilewright export {0} site -o everon.{0}", extension),
          options_for(*arguments, "The archive to write", store(arguments->output, read_output)),
          [arguments, extension, write](Console& console) {
            return export_archive(*arguments, extension, write, console);
          }};
}

}  // namespace

Command export_pmtiles_command() { return archive_command("pmtiles", "PMTiles", write_pmtiles_file); }

Command export_mbtiles_command() { return archive_command("mbtiles", "MBTiles", write_mbtiles); }

Command export_tilejson_command() {
  const auto arguments = std::make_shared<TileSetArguments>();
  Command command{"export tilejson", "Describe a published site's tiles for other viewers",
                  "tilewright export tilejson site --url https://example.org/everon -o site/tiles.json",
                  options_for(*arguments, "The file to write (standard output)",
                              store(arguments->output, read_text_output)),
                  [arguments](Console& console) { return export_tilejson(*arguments, console); }};
  command.add("Options",
              {{"--url", "URL", "Where the site's folder is published", store(arguments->url, read_url)}});
  return command;
}

}  // namespace tilewright

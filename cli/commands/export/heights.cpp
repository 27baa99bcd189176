#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "pipeline/inspections.hpp"

namespace tilewright {
namespace {

constexpr double default_cells_per_tile = 25;

struct HeightsArguments {
  std::filesystem::path work;
  std::filesystem::path output;
  std::optional<Metres> cell;
  Metres lowest;
};

ExitCode export_heights(const HeightsArguments& arguments, Console& console) {
  const std::filesystem::path& output = arguments.output;
  if (!equal_ignoring_case(to_text(output.extension()), ".asc"))
    throw UsageError("--output must end in .asc");
  const Surfaces surfaces = read_surfaces(arguments.work, console.run());
  const HeightsReport report = write_surface_heights(
      output, surfaces, arguments.cell.value_or(surfaces.grid.step / default_cells_per_tile),
      arguments.lowest);

  if (report.pieces > 1) {
    console.warn(
        fmt::format("water or blank ground splits the surface into {} pieces, and the lowest ground of each "
                    "is put at {} m",
                    report.pieces, arguments.lowest.value));
  }
  console.summary(
      fmt::format("Wrote {}: {} cells of {:.3g} m, from {} to {:.0f} m high\n", to_text(output),
                  to_text(report.size), report.cell.value, arguments.lowest.value, report.highest.value),
      Json{{"output", to_text(output)},
           {"size", to_json(report.size)},
           {"cell", json_number(report.cell.value)},
           {"highest", report.highest.value},
           {"pieces", report.pieces}});
  return exit_done;
}

}  // namespace

Command export_heights_command() {
  const auto arguments = std::make_shared<HeightsArguments>();
  return {
      .name = "export heights",
      .summary = "Write the heights that --relief auto found as an Esri ASCII grid",
      .description = R"(
Writes the heights that `--relief auto` found from the screenshots as an Esri ASCII grid. They describe the
visible surface, so they include trees and roofs.

The tiles' surfaces are joined where they meet, and water has no data. Screenshots do not show how high the
ground is above the sea, so the lowest 2% of each connected piece of land is put at the height `--lowest`.
)",
      .example = "tilewright export heights site.work -o surface.asc",
      .options = group(
          "Options",
          {or_from_project("work", argument("WORK", "A work folder that was made with `--relief`",
                                            input(arguments->work))),
           {"-o,--output", "FILE", "The .asc file to write", file_output(arguments->output).required()},
           {"--cell", "M", "The distance between heights. It is rounded so that it divides the step evenly",
            store(arguments->cell, read_length)
                .by_default(fmt::format("1/{} of the step", default_cells_per_tile))},
           {"--lowest", "M", "The height to give the lowest ground",
            store(arguments->lowest, read_signed_length)}}),
      .json = {{"`output`", "The file that was written"},
               {"`size`, `cell`", "The grid's columns and rows, and the side of a cell in metres"},
               {"`highest`", "The greatest height, in metres"},
               {"`pieces`", "The number of pieces of land that do not touch each other"}},
      .run = run_with(arguments, export_heights)};
}

}  // namespace tilewright

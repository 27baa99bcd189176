#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "pipeline/inspections.hpp"

namespace tilewright {
namespace {

struct HeightsArguments {
  std::filesystem::path work;
  std::optional<std::filesystem::path> output;
  std::optional<Metres> cell;
  Metres lowest;
};

ExitCode export_heights(const HeightsArguments& arguments, Console& console) {
  constexpr double default_cells_per_tile = 25;
  const std::filesystem::path& output = required(arguments.output, "--output");
  if (!equal_ignoring_case(to_text(output.extension()), ".asc"))
    throw UsageError("--output must end in .asc");
  const Surfaces surfaces = read_surfaces(arguments.work, console.run());
  const HeightsReport report = write_surface_heights(
      output, surfaces, arguments.cell.value_or(surfaces.grid.step / default_cells_per_tile),
      arguments.lowest);

  if (report.pieces > 1) {
    console.warn(
        fmt::format("water or blank ground parts the surface into {} pieces, and each starts at {} m",
                    report.pieces, arguments.lowest.value));
  }
  if (console.wants_json()) {
    Console::answer(Json{{"output", to_text(output)},
                         {"size", to_json(report.size)},
                         {"cell", json_number(report.cell.value)},
                         {"highest", report.highest.value},
                         {"pieces", report.pieces}});
  } else {
    console.summary(fmt::format("Wrote {}: {} cells of {:.3g} m, from {} to {:.0f} m high\n", to_text(output),
                                to_text(report.size), report.cell.value, arguments.lowest.value,
                                report.highest.value));
  }
  return exit_done;
}

}  // namespace

Command export_heights_command() {
  const auto arguments = std::make_shared<HeightsArguments>();
  return {"export heights",
          "Write the surface that --relief auto recovered, as an Esri ASCII grid",
          "tilewright export heights site.work -o surface.asc",
          {argument("WORK", "A work folder that was made with --relief", store(arguments->work, read_path)),
           {"-o,--output", "FILE", "The .asc file to write", store(arguments->output, read_output)},
           {"--cell", "M", "About this far between heights (a 25th of a tile)",
            store(arguments->cell, read_length)},
           {"--lowest", "M", "The height of the lowest ground (0)",
            store(arguments->lowest, read_signed_length)}},
          [arguments](Console& console) { return export_heights(*arguments, console); }};
}

}  // namespace tilewright

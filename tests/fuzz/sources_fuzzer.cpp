#include <unistd.h>

#include <fstream>

#include <nlohmann/json.hpp>
#include "core/error.hpp"
#include "core/shots/name_pattern.hpp"
#include "core/text/text.hpp"
#include "crop/grid/camera_grid.hpp"
#include "export/archive/pmtiles_reader.hpp"
#include "pipeline/retention/only_copies.hpp"
#include "tests/fuzz/require.hpp"

using namespace tilewright;

namespace {

std::filesystem::path saved(std::string_view name, std::string_view content) {
  const auto folder =
      std::filesystem::temp_directory_path() / ("tilewright-fuzz-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / name, std::ios::binary) << content;
  return folder / name;
}

void read_archive(std::string_view content) {
  const PmtilesReader archive(saved("tiles.pmtiles", content), "");
  static_cast<void>(archive.metadata());
  for (const TileAddress tile : archive.tiles(1000)) static_cast<void>(archive.tile(tile));
}

/// The first line is a pattern, and the others are names.
void fit_names(std::string_view content) {
  constexpr std::size_t longest_name = 255;
  const std::vector<std::string_view> lines = split(content, '\n');
  const NamePattern pattern(lines.front());
  std::vector<NamedPosition> names;
  for (const std::string_view line : lines) {
    const auto name = pattern.match(std::string(line.substr(0, longest_name)));
    if (name && std::max(std::abs(name->x), std::abs(name->z)) <= limits::coordinate) names.push_back(*name);
  }
  const double gap = commonest_gap(names).value_or(0);
  if (gap <= 0) return;
  const CameraGrid grid = fit_grid(names, {gap, gap}, FirstRow::south);
  for (const NamedPosition name : names) static_cast<void>(grid.holds(name));
}

}  // namespace

/// A PMTiles archive, a work folder's list of only copies, or a pattern of --names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view content = text_of({data, size});
  try {
    if (content.starts_with("PMTiles")) {
      read_archive(content);
    } else if (content.starts_with("{\"")) {
      const OnlyCopies copies(saved(OnlyCopies::file_name, content).parent_path());
      require(std::ssize(copies.all()) <= std::ranges::count(content, '\n'));
    } else {
      fit_names(content);
    }
  } catch (const Error&) {
    return 0;
  } catch (const FormatError&) {
    return 0;
  }
  return 0;
}

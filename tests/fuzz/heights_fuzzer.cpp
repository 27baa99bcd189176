#include "core/error.hpp"
#include "tests/fuzz/require.hpp"
#include "world/terrain/no_data.hpp"
#include "world/terrain/reforger_terrain.hpp"
#include "world/terrain/text_heights.hpp"

using namespace tilewright;

namespace {

/// A .terr, and after it one .ttile that stands for all.
Heights read_as_terrain(ByteView files) {
  constexpr std::size_t most_work = 1'000'000;
  const std::size_t second = std::min(text_of(files).find("FORM", 1), files.size());
  ReforgerTerrain terrain(files.first(second));
  if (static_cast<std::size_t>(terrain.tiles()) * files.size() > most_work)
    throw FormatError("too slow to fuzz");
  for (int i = 0; i < terrain.tiles(); ++i) terrain.add_tile(files.subspan(second));
  return terrain.finish({});
}

}  // namespace

/// Reforger's terrain and .xyz.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView file(data, size);
  try {
    Heights heights = is_reforger_terrain(file) ? read_as_terrain(file) : parse_xyz(text_of(file));
    require(heights.samples.size() == PixelSize{heights.columns, heights.rows}.area());
    clear_customary_marks(heights.samples, true);
    static_cast<void>(heights.slope_at({{1}, {1}}));
    Reporter silent;
    warn_if_heights_miss(heights, "file", {{0}, {0}, {10}, {10}}, silent);
  } catch (const FormatError&) {
    return 0;
  }
  return 0;
}

#include "world/terrain/reforger_terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "core/image/formats/file_parts.hpp"
#include "core/image/png/png_chunks.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/platform.hpp"
#include "core/text/text.hpp"
#include "world/terrain/placing.hpp"

namespace tilewright {
namespace {

/// The files are IFF: chunks have big-endian sizes, and here little-endian contents.
std::optional<ByteView> terrain_chunk(ByteView file, std::string_view tag) {
  if (!is_reforger_terrain(file)) throw FormatError("it is not a file of a Reforger terrain");
  for (ByteView rest = file.subspan(12); !rest.empty();) {
    if (rest.size() < 8 || read_big_endian(&rest[4]) > rest.size() - 8)
      throw FormatError(fmt::format("it is damaged, or cut off after {} bytes", file.size()));
    const ByteView content = rest.subspan(8, read_big_endian(&rest[4]));
    if (text_of(rest).starts_with(tag)) return content;
    rest = rest.subspan(8 + content.size());
  }
  return std::nullopt;
}

}  // namespace

bool is_reforger_terrain(ByteView start) {
  return start.size() >= 12 && text_of(start).starts_with("FORM") && text_of(start).substr(8, 4) == "TERR";
}

ReforgerTerrain::ReforgerTerrain(ByteView terr) {
  const ByteView head = terrain_chunk(terr, "HEAD").value_or(ByteView{});
  if (head.size() < 28) {
    throw FormatError(terrain_chunk(terr, "HGHT") ? "it is one tile of a terrain, and not the terrain's .terr"
                                                  : "it has no whole HEAD chunk");
  }
  const auto word = [&](std::size_t i) {
    return static_cast<std::uint32_t>(little_endian(head.subspan(4 * i, 4)));
  };
  const auto count = [&](std::size_t i, std::uint32_t least, std::string_view what) {
    if (word(i) < least || word(i) > most_vertices_a_side) {
      throw FormatError(fmt::format("it claims {} {}, and the limits are {} and {}", word(i), what, least,
                                    most_vertices_a_side));
    }
    return static_cast<int>(word(i));
  };
  const Metres cell{std::bit_cast<float>(word(4))};
  heights_ = {count(0, 2, "vertices eastward"), count(1, 2, "vertices northward"), {}, cell, cell, {}};
  require_sane_place(heights_);
  tile_cells_ = (count(2, 2, "vertices a block") - 1) * count(3, 1, "blocks a tile");
  tile_columns_ = (heights_.columns - 2) / tile_cells_ + 1;
  tile_rows_ = (heights_.rows - 2) / tile_cells_ + 1;
  scale_ = std::bit_cast<float>(word(5));
  offset_ = std::bit_cast<float>(word(6));
  if (!(scale_ > 0 && scale_ * 65'535 + std::abs(offset_) <= Heights::highest.value))
    throw FormatError(fmt::format("its height scale and offset, {} and {}, make no sense", scale_, offset_));
}

void ReforgerTerrain::add_tile(ByteView ttile) {
  const ByteView levels = terrain_chunk(ttile, "HGHT").value_or(ByteView{});
  const int side = tile_cells_ + 1;
  if (levels.size() != 2 * PixelSize{side, side}.area())
    throw FormatError(fmt::format("it does not hold the {0}x{0} heights that the .terr calls for", side));
  const int west = added_ % tile_columns_ * tile_cells_;
  const int south = added_ / tile_columns_ * tile_cells_;
  const int rows = std::min(side, heights_.rows - south);
  const auto columns = static_cast<std::size_t>(std::min(side, heights_.columns - west));
  // Room is made as tiles come, so a header alone cannot claim a gigabyte.
  heights_.samples.resize(PixelSize{heights_.columns, south + rows}.area());
  for (int row = 0; row < rows; ++row) {
    const ByteView from = levels.subspan(2 * PixelSize{side, row}.area());
    float* to = heights_.samples.data() + PixelSize{heights_.columns, south + row}.area() + west;
    for (std::size_t i = 0; i < columns; ++i)
      to[i] =
          static_cast<float>(static_cast<double>(little_endian(from.subspan(2 * i, 2))) * scale_ + offset_);
  }
  ++added_;
}

Heights ReforgerTerrain::finish(WorldPoint origin) {
  heights_.north_west = {origin.x, origin.z + heights_.cell_z * (heights_.rows - 1)};
  flip_rows(heights_);
  return std::move(heights_);
}

Heights read_reforger_terrain(const std::filesystem::path& terr, WorldPoint origin) {
  constexpr const char* remedy = "Copy the terrain's whole folder, with the hidden .Data beside the .terr";
  ReforgerTerrain terrain(read_file(terr, ReforgerTerrain::most_file_bytes));
  for (int i = 0; i < terrain.tiles(); ++i) {
    const std::filesystem::path tile =
        terr.parent_path() / ".Data" / to_path(fmt::format("{}_{}.ttile", to_text(terr.stem()), i));
    if (!status_of(tile)) throw InputError(tile, "is missing, and holds heights of " + to_text(terr), remedy);
    try {
      terrain.add_tile(read_file(tile, ReforgerTerrain::most_file_bytes));
    } catch (const FormatError& error) {
      throw InputError(tile, error.what(), remedy);
    }
  }
  return terrain.finish(origin);
}

}  // namespace tilewright

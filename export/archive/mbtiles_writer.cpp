#include "export/archive/mbtiles_writer.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "export/archive/sqlite_database.hpp"

namespace tilewright {
namespace {

// The file is thrown away on any failure, so it needs no journal. The application id spells MPBX.
constexpr const char* schema = R"(
  PRAGMA journal_mode = OFF;
  PRAGMA synchronous = OFF;
  PRAGMA application_id = 0x4d504258;
  BEGIN;
  CREATE TABLE metadata (name TEXT, value TEXT);
  CREATE UNIQUE INDEX metadata_name ON metadata (name);
  CREATE TABLE images (tile_id INTEGER PRIMARY KEY, tile_data BLOB);
  CREATE TABLE map (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_id INTEGER,
                    PRIMARY KEY (zoom_level, tile_column, tile_row)) WITHOUT ROWID;
  CREATE VIEW tiles AS SELECT zoom_level, tile_column, tile_row, tile_data FROM map JOIN images USING (tile_id);
)";

/// A list is its numbers with commas between, as the format writes `bounds`.
std::string value_for(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  const std::string text = value.dump();
  return value.is_array() ? text.substr(1, text.size() - 2) : text;
}

void insert_metadata(Database& database, const TileSet& set) {
  const Json metadata = set.metadata_with_degrees();
  for (const auto& [name, value] : metadata.items()) {
    database.insert("INSERT INTO metadata VALUES (?, ?)", name, value_for(value));
  }
}

void insert_tiles(Database& database, const TileSet& set, const DistinctTiles& distinct, Reporter& reporter) {
  std::int64_t id = 0;
  distinct.for_each(set, reporter,
                    [&](ByteView file) { database.insert("INSERT INTO images VALUES (?, ?)", id++, file); });
  for (std::size_t i = 0; i < set.members.size(); ++i) {
    const auto [zoom, column, row] = set.members[i].xyz;
    const int row_from_bottom = (1 << zoom) - 1 - row;
    database.insert("INSERT INTO map VALUES (?, ?, ?, ?)", zoom, column, row_from_bottom,
                    static_cast<std::int64_t>(distinct.file_of[i]));
  }
}

}  // namespace

ArchiveReport write_mbtiles(const TileSet& set, const std::filesystem::path& path, const Run& run) {
  const DistinctTiles distinct(set, run);
  StagedFile file(path);
  try {
    Database database(file.path_to_write(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    database.run(schema);
    insert_metadata(database, set);
    insert_tiles(database, set, distinct, run.reporter);
    database.run("COMMIT");
  } catch (const FormatError& error) {
    throw Error(path, fmt::format("cannot be written: {}", error.what()),
                "Check the path, its permissions and the free space");
  }
  file.finish();
  return {set.members.size(), distinct.files.size(), set.min_zoom(), set.max_zoom()};
}

}  // namespace tilewright

#include "export/archive/tile_archive.hpp"

#include <fmt/core.h>

#include <mutex>

#include "core/io/file_reader.hpp"
#include "export/archive/pmtiles_reader.hpp"
#include "export/archive/sqlite_database.hpp"

namespace tilewright {
namespace {

constexpr std::string_view sqlite_signature = "SQLite format 3";
constexpr const char* archive_remedy = "Give a good copy of the archive, with PNG, JPEG, WebP or AVIF tiles";

std::string start_of(const std::filesystem::path& path) {
  return std::string(text_of(read_file_start(path, sqlite_signature.size())));
}

std::string_view text_in(sqlite3_stmt* row, int column) {
  const void* bytes = sqlite3_column_blob(row, column);
  return {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_column_bytes(row, column))};
}

class MbtilesReader {
 public:
  explicit MbtilesReader(const std::filesystem::path& path)
      : path_(path), database_(path, SQLITE_OPEN_READONLY) {
    database_.select(
        "SELECT 1 FROM sqlite_master WHERE name = 'tiles' AND type = 'table' AND sql NOT LIKE '%WITHOUT%'",
        [this](sqlite3_stmt* /*row*/) { has_row_ids_ = true; });
  }

  /// The format stores every value as text. Those that read as numbers or lists of them become such.
  Json metadata() {
    Json json = Json::object();
    bool has_table = false;
    database_.select("SELECT 1 FROM sqlite_master WHERE name = 'metadata'",
                     [&](sqlite3_stmt* /*row*/) { has_table = true; });
    if (!has_table) return json;
    database_.select("SELECT name, value FROM metadata LIMIT 1000", [&](sqlite3_stmt* row) {
      const std::string_view value = text_in(row, 1);
      Json numbers = Json::array();
      for (const std::string_view part : split(value, ',')) {
        const std::optional<double> number = parse_number(trimmed(part));
        numbers.push_back(number ? Json(*number) : Json());
      }
      const bool is_text = std::ranges::any_of(numbers, &Json::is_null);
      json[std::string(text_in(row, 0))] = is_text ? Json(value) : numbers.size() == 1 ? numbers[0] : numbers;
    });
    return json;
  }

  std::vector<TileAddress> list() {
    std::vector<TileAddress> tiles;
    database_.select(
        fmt::format("SELECT zoom_level, tile_column, tile_row{} FROM tiles", has_row_ids_ ? ", rowid" : ""),
        [&](sqlite3_stmt* row) {
          tiles.push_back(
              {sqlite3_column_int(row, 0), sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)});
          if (has_row_ids_) row_ids_[tiles.back()] = sqlite3_column_int64(row, 3);
          if (tiles.size() > TileArchive::most_tiles)
            throw FormatError("it has more than the limit of " + counted(TileArchive::most_tiles, "tile"));
        });
    return tiles;
  }

  /// The format does not require an index, and without one each search by numbers would read the whole table.
  Bytes read(TileAddress tile) {
    const std::lock_guard lock(mutex_);
    Bytes file;
    const auto take = [&](sqlite3_stmt* row) { append(file, bytes_of(text_in(row, 0))); };
    try {
      if (has_row_ids_) {
        database_.select("SELECT tile_data FROM tiles WHERE rowid = ?", take, row_ids_.at(tile));
      } else {
        database_.select(
            "SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ? LIMIT 1",
            take, tile.level, tile.column, tile.row);
      }
    } catch (const FormatError& error) {
      throw InputError(path_, error.what(), archive_remedy);
    }
    return file;
  }

 private:
  std::filesystem::path path_;
  Database database_;
  std::mutex mutex_;
  bool has_row_ids_ = false;
  std::map<TileAddress, std::int64_t> row_ids_;
};

TileArchive open_mbtiles(const std::filesystem::path& path) {
  const auto reader = std::make_shared<MbtilesReader>(path);
  const Json metadata = reader->metadata();
  const Json format = metadata.value("format", Json());
  if (format == "pbf" || format == "mvt") throw FormatError("it holds vector tiles, and not pictures");
  return {reader->list(), metadata.value("scheme", Json()) != "xyz", metadata,
          [reader](TileAddress tile) { return reader->read(tile); }};
}

TileArchive open_pmtiles(const std::filesystem::path& path) {
  const auto reader = std::make_shared<PmtilesReader>(path, archive_remedy);
  return {reader->tiles(TileArchive::most_tiles), false, reader->metadata(),
          [reader](TileAddress tile) { return reader->tile(tile).value_or(Bytes{}); }};
}

}  // namespace

bool is_tile_archive(const std::filesystem::path& path) {
  const std::string start = start_of(path);
  const std::string extension = lower_case(to_text(path.extension()));
  return start == sqlite_signature || start.starts_with("PMTiles") || extension == ".mbtiles" ||
         extension == ".pmtiles";
}

TileArchive open_tile_archive(const std::filesystem::path& path) {
  try {
    return start_of(path).starts_with("PM") || lower_case(to_text(path.extension())) == ".pmtiles"
               ? open_pmtiles(path)
               : open_mbtiles(path);
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), archive_remedy);
  }
}

}  // namespace tilewright

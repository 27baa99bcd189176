#pragma once

#include <filesystem>
#include <optional>

#include "core/json/json.hpp"
#include "export/archive/pmtiles_format.hpp"

namespace tilewright {

/// Reads a PMTiles archive. Any thread may call it. It throws InputError with `remedy`.
class PmtilesReader {
 public:
  PmtilesReader(std::filesystem::path path, std::string remedy);

  [[nodiscard]] std::optional<Bytes> tile(TileAddress address) const;
  /// Lists every tile, and refuses an archive with more than `most`.
  [[nodiscard]] std::vector<TileAddress> tiles(std::uint64_t most) const;
  /// The archive's metadata, or an empty object if it has none that can be read.
  [[nodiscard]] Json metadata() const;

 private:
  template <typename Read>
  auto naming_archive(Read read) const;
  [[nodiscard]] Bytes read(PmtilesSection part, PmtilesSection within, bool is_gzipped) const;
  void read_directory(PmtilesSection part, PmtilesSection within, int depth);

  std::filesystem::path path_;
  std::string remedy_;
  PmtilesHeader header_;
  PmtilesSection whole_;
  std::vector<PmtilesEntry> entries_;
};

}  // namespace tilewright

#pragma once

#include <filesystem>

#include "export/pmtiles_format.hpp"

namespace tilewright {

/// Reads back an archive of ours. Any thread may call it. It throws InputError.
class PmtilesReader {
 public:
  explicit PmtilesReader(std::filesystem::path path);

  [[nodiscard]] std::optional<Bytes> tile(TileAddress address) const;

 private:
  [[nodiscard]] Bytes read(PmtilesSection part, PmtilesSection within) const;
  void read_directories();

  std::filesystem::path path_;
  PmtilesHeader header_;
  std::vector<PmtilesEntry> entries_;
};

}  // namespace tilewright

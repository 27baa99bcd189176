#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "compress/tone.hpp"
#include "compress/tone_range.hpp"

namespace tilewright {

/// tone.json: what --auto-tone found. A work folder keeps it, so that a reshoot does not change every tile.
struct StoredTone {
  static constexpr std::string_view file_name = "tone.json";
  static constexpr int format_version = 1;

  ToneLevels levels;
  std::vector<Digest> sample;  ///< Stands for the range of each tile of land that the levels came from.

  /// The tone of these tiles, or nullopt if none shows land.
  static std::optional<StoredTone> of(std::span<const ToneRange> tiles);

  /// Whether `other` was found from nearly the same tiles.
  [[nodiscard]] bool shares_sample_with(const StoredTone& other) const;
};

/// Returns nullopt if the file is missing or damaged, since the tone can be found again.
std::optional<StoredTone> read_stored_tone(const std::filesystem::path& work);
void write_stored_tone(const std::filesystem::path& work, const StoredTone& tone);

}  // namespace tilewright

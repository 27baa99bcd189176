#include "pipeline/folders/stored_tone.hpp"

#include <nlohmann/json.hpp>

#include "compress/auto_tone.hpp"
#include "core/io/file_writer.hpp"
#include "core/json/json.hpp"

namespace tilewright {

std::optional<StoredTone> StoredTone::of(std::span<const ToneRange> tiles) {
  const std::optional<ToneLevels> found = auto_levels_for(tiles);
  if (!found) return std::nullopt;
  StoredTone tone{*found};
  for (const ToneRange& tile : tiles) {
    if (tile.has_land) tone.sample.push_back(key_of(tile.floor, tile.peak, tile.shadow, tile.white));
  }
  std::ranges::sort(tone.sample);
  return tone;
}

bool StoredTone::shares_sample_with(const StoredTone& other) const {
  constexpr std::size_t tiles_per_change = 4;  // One in this many may differ, and in a small sample one.
  std::vector<Digest> common;
  std::ranges::set_intersection(sample, other.sample, std::back_inserter(common));
  const std::size_t all = std::max(sample.size(), other.sample.size());
  return !common.empty() && all - common.size() <= std::max<std::size_t>(1, all / tiles_per_change);
}

std::optional<StoredTone> read_stored_tone(const std::filesystem::path& work) {
  const std::filesystem::path path = work / StoredTone::file_name;
  StoredTone tone;
  try {
    read_json_file(path, "Remove it", [&](const Json& json) {
      refuse_newer_format(path, json, StoredTone::format_version);
      const Members members(json);
      std::ranges::copy(members.numbers("black_point", Image::rgb, 0, 255), tone.levels.black.begin());
      std::ranges::copy(members.numbers("white_point", Image::rgb, 0, 255), tone.levels.white.begin());
      for (const Json& tile : members.any("sample")) {
        if (tile.is_string()) tone.sample.push_back(parse_digest(tile.get<std::string>()).value_or(Digest{}));
      }
    });
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::ranges::sort(tone.sample);
  return std::ranges::equal(tone.levels.black, tone.levels.white, std::less{}) ? std::optional(tone)
                                                                               : std::nullopt;
}

void write_stored_tone(const std::filesystem::path& work, const StoredTone& tone) {
  Json json{{"format_version", StoredTone::format_version},
            {"black_point", tone.levels.black},
            {"white_point", tone.levels.white}};
  for (const Digest tile : tone.sample) json["sample"].push_back(to_text(tile));
  update_file(work / StoredTone::file_name, bytes_of(to_text(json)));
}

}  // namespace tilewright

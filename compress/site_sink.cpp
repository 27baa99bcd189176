#include "compress/site_sink.hpp"

#include <fmt/core.h>
#include <utility>

#include "core/error.hpp"

namespace tilewright {
namespace {

Digest slot_of(const std::string& name) { return key_of("encoded", name); }

}  // namespace

SiteSink::SiteSink(const SiteTiles& settings, SiteFiles& site, Journal& journal, RebuildPolicy policy,
                   Reporter& reporter)
    : settings_(settings),
      site_(site),
      journal_(journal),
      policy_(policy),
      reporter_(reporter),
      recipe_(recipe_of(settings.encoding, settings.background)) {}

void SiteSink::accept(const Tile& tile) {
  if (!settings_.layout.can_number(tile.id) || !is_wanted(tile.id, is_blank(tile))) return;
  const std::string name = settings_.layout.path_of(tile.id, extension_of(settings_.encoding.format));
  Digest key = key_of(recipe_, tile.content);
  const WorldRect ground = settings_.layout.ground_of(tile.id, settings_.grid);
  if (settings_.shade) key = key_of(key, settings_.shade->key(ground, settings_.grid.tile_size));
  if (settings_.painted_sea) key = key_of(key, settings_.painted_sea->key(ground, settings_.grid.tile_size));
  const std::string_view reason = reason_to_encode(name, key);
  if (reason.empty()) return;
  if (policy_.dry_run) {
    site_.reserve(name);
  } else if (!encode(tile, name, key)) {
    return;
  }
  ++written_;
  if (policy_.explain) reporter_.note(fmt::format("{}: {}", name, reason));
}

/// Whether a tile is wholly transparent, so that the page's background can stand in for it.
bool SiteSink::is_blank(const Tile& tile) {
  if (tile.id.lod > 0) return false;
  const Digest slot = key_of("blank", tile.id);
  if (const std::optional<std::string> known = journal_.recall(slot, tile.content)) return *known == "yes";
  if (policy_.dry_run) return false;
  const bool is_blank = is_transparent(tile.pixels().image);
  journal_.record(slot, tile.content, is_blank ? "yes" : "no");
  return is_blank;
}

bool SiteSink::is_wanted(TileId tile, bool is_blank) {
  const std::lock_guard lock(mutex_);
  const bool is_sea =
      tile.lod == 0 ? !is_blank && settings_.open_sea.contains(tile.index) : has_sea_child_.contains(tile);
  const bool is_wanted = tile.lod == 0 ? !is_blank && !is_sea : has_wanted_child_.contains(tile);
  if (is_wanted) wanted_.insert(tile);
  if (!is_wanted && is_sea) ++skipped_;
  const std::optional<TileId> parent = settings_.layout.pyramid().parent_of(tile);
  if (parent && (is_wanted || is_sea)) (is_wanted ? has_wanted_child_ : has_sea_child_).insert(*parent);
  return is_wanted;
}

std::string_view SiteSink::reason_to_encode(const std::string& name, Digest key) {
  if (policy_.force) return "--force was given";
  if (const auto encoded = parse_digest(journal_.recall(slot_of(name), key).value_or(""))) {
    return site_.holds(name, *encoded) ? "" : "it is missing from the site, or was altered";
  }
  return site_.is_listed(name) ? "its pixels or its encoding changed" : "it is new to the site";
}

Bytes SiteSink::file_of(const Tile& tile) const {
  Encoding encoding = settings_.encoding;
  if (!settings_.shade && !settings_.painted_sea)
    return encode_tile(tile.pixels(), encoding, settings_.background);
  TilePixels pixels{tile.pixels().image};
  const WorldRect ground = settings_.layout.ground_of(tile.id, settings_.grid);
  if (settings_.shade) settings_.shade->apply(ground, pixels.image);
  if (settings_.painted_sea) {
    // The levels mend the source's pictures, and would turn painted water black.
    const ToneLevels levels = std::exchange(encoding.tone.levels, {});
    if (levels != ToneLevels{}) apply_tone({levels}, pixels.image);
    settings_.painted_sea->apply(ground, pixels.image);
  }
  return encode_tile(pixels, encoding, settings_.background);
}

bool SiteSink::encode(const Tile& tile, const std::string& name, Digest key) {
  try {
    const Bytes file = file_of(tile);
    journal_.record(slot_of(name), key, to_text(digest_of(file)));
    return site_.put(name, file, policy_.force);
  } catch (const FormatError& error) {
    throw Error(site_.folder() / name, error.what(), "Choose another --format");
  }
}

}  // namespace tilewright

#include "compress/site_sink.hpp"

#include <fmt/core.h>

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
  if (!settings_.layout.can_number(tile.id)) return;
  if (!is_wanted(tile.id)) {
    ++skipped_;
    return;
  }
  const std::string name = settings_.layout.path_of(tile.id, extension_of(settings_.encoding.format));
  Digest key = key_of(recipe_, tile.content);
  if (const std::optional<Shade>& shade = settings_.shade) {
    key = key_of(key,
                 shade->key(settings_.layout.ground_of(tile.id, settings_.grid), settings_.grid.tile_size));
  }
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

bool SiteSink::is_wanted(TileId tile) {
  const std::lock_guard lock(mutex_);
  if (tile.lod == 0 ? settings_.open_sea.contains(tile.index) : !has_wanted_child_.contains(tile))
    return false;
  wanted_.insert(tile);
  if (const std::optional<TileId> parent = settings_.layout.pyramid().parent_of(tile))
    has_wanted_child_.insert(*parent);
  return true;
}

std::string_view SiteSink::reason_to_encode(const std::string& name, Digest key) {
  if (policy_.force) return "--force was given";
  if (const auto encoded = parse_digest(journal_.recall(slot_of(name), key).value_or(""))) {
    return site_.holds(name, *encoded) ? "" : "it is missing from the site, or was altered";
  }
  return site_.is_listed(name) ? "its pixels or its encoding changed" : "it is new to the site";
}

TilePixels SiteSink::shaded(const Tile& tile) const {
  TilePixels pixels{tile.pixels().image};
  settings_.shade.value().apply(settings_.layout.ground_of(tile.id, settings_.grid), pixels.image);
  return pixels;
}

bool SiteSink::encode(const Tile& tile, const std::string& name, Digest key) {
  try {
    const auto encoded = [&](const TilePixels& pixels) {
      return encode_tile(pixels, settings_.encoding, settings_.background);
    };
    const Bytes file = settings_.shade ? encoded(shaded(tile)) : encoded(tile.pixels());
    journal_.record(slot_of(name), key, to_text(digest_of(file)));
    return site_.put(name, file, policy_.force);
  } catch (const FormatError& error) {
    throw Error(site_.folder() / name, error.what(), "Choose another --format");
  }
}

}  // namespace tilewright

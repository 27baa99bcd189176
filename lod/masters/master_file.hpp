#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/tiles/tile_flow.hpp"

// A master is a PNG, or the JPEG that a tile tree supplied, with a label in a comment. The label lands on
// disk in the same rename as the pixels, so no crash and no lost journal can part them.
namespace tilewright {

struct MasterLabel {
  Digest recipe;    ///< The digest of the settings that made it. Above LOD 0, of the merge's version.
  Digest input;     ///< The digest of what it was made from: a file, or its children.
  Digest content;   ///< The digest of its pixels.
  Provenance from;  ///< Set at LOD 0 only.
  Dependencies dependencies;
};

std::string to_text(const MasterLabel& label);
std::optional<MasterLabel> parse_master_label(std::string_view text);

Digest content_of(const TilePixels& pixels);

Bytes encode_master(const TilePixels& pixels, const MasterLabel& label);

/// Reads only the start of a master. Returns nullopt if that has no label, or cannot be read.
std::optional<MasterLabel> read_master_label(const std::filesystem::path& path);

/// Decodes a master. Throws InputError if it is unreadable, or if its pixels do not match its label.
std::pair<TilePixels, MasterLabel> read_master(const std::filesystem::path& path);

}  // namespace tilewright

#pragma once

#include "core/reporter.hpp"
#include "export/site/published_tiles.hpp"

// export/archive/ packs a site's tiles into one PMTiles or MBTiles file, and reads such files. Start with
// TileSet, which both writers take, or at tile_archive.hpp for reading.
namespace tilewright {

/// What other viewers show beside a map.
struct Credits {
  std::optional<std::string> title;  ///< The default is the map's title.
  std::optional<std::string> attribution;
};

/// A site's tiles under their xyz numbers, as archives and other viewers take them.
struct TileSet {
  struct Member {
    TileAddress xyz;
    TileAddress in_site;
  };

  /// An enfusion site gets the numbers that the xyz layout would have given it. Its levels above those are
  /// left out, and zooms above its own stay empty.
  TileSet(const PublishedTiles& tiles, Credits given, Reporter& reporter);

  [[nodiscard]] int min_zoom() const { return members.front().xyz.level; }
  [[nodiscard]] int max_zoom() const { return members.back().xyz.level; }
  /// Where the map lies if zoom 0 is taken for the whole Web Mercator globe.
  [[nodiscard]] GeoBounds geo_bounds() const;
  /// The archive's metadata: `name`, `attribution` and `type`, then our own members in metres.
  [[nodiscard]] Json metadata() const;
  /// The metadata with `minzoom`, `maxzoom`, `bounds` and `center` too, which PMTiles has in its header
  /// instead.
  [[nodiscard]] Json metadata_with_degrees() const;

  const PublishedTiles& site;
  Credits credits;
  Manifest manifest;            ///< The site's manifest, converted to the xyz layout.
  std::vector<Member> members;  ///< In the order of their PMTiles ids. There is at least one.
};

/// Which members of a set are the same file.
struct DistinctTiles {
  struct File {
    TileAddress in_site;  ///< The first tile that has this content.
    Digest digest;
    std::uint64_t length = 0;
  };

  std::vector<File> files;           ///< In order of first use.
  std::vector<std::size_t> file_of;  ///< For each member, its index in `files`.

  /// Reads every tile. Throws InputError for one that is missing or damaged.
  DistinctTiles(const TileSet& set, const Run& run);

  /// Reads the files again, in order. Throws Error if one has changed.
  void for_each(const TileSet& set, Reporter& reporter, const std::function<void(ByteView)>& take) const;
};

struct ArchiveReport {
  std::size_t tiles = 0;
  std::size_t distinct = 0;
  int min_zoom = 0;
  int max_zoom = 0;
  Digest digest;  ///< The digest of the whole file, for PMTiles only.
};

}  // namespace tilewright

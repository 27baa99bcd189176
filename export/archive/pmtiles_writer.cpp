#include "export/archive/pmtiles_writer.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace tilewright {
namespace {

std::vector<PmtilesEntry> entries_for(const TileSet& set, const DistinctTiles& distinct) {
  std::vector<PmtilesSection> places;
  std::uint64_t end = 0;
  for (const DistinctTiles::File& file : distinct.files) {
    places.push_back({end, file.length});
    end += file.length;
  }

  std::vector<PmtilesEntry> entries;
  for (std::size_t i = 0; i < set.members.size(); ++i) {
    const std::uint64_t id = pmtiles_id(set.members[i].xyz);
    if (i > 0 && distinct.file_of[i] == distinct.file_of[i - 1] &&
        entries.back().id + entries.back().run == id) {
      ++entries.back().run;
    } else {
      entries.push_back({id, 1, places[distinct.file_of[i]]});
    }
  }
  return entries;
}

struct Directories {
  Bytes root;
  Bytes leaves;
};

Directories with_leaves_of(std::size_t leaf_entries, std::span<const PmtilesEntry> entries) {
  Directories directories;
  std::vector<PmtilesEntry> root;
  for (std::size_t first = 0; first < entries.size(); first += leaf_entries) {
    const Bytes leaf =
        encode_directory(entries.subspan(first, std::min(leaf_entries, entries.size() - first)));
    root.push_back({entries[first].id, 0, {directories.leaves.size(), leaf.size()}});
    append(directories.leaves, leaf);
  }
  directories.root = encode_directory(root);
  return directories;
}

Directories directories_for(std::span<const PmtilesEntry> entries) {
  // However well a root compresses, a phone must not have to unpack a huge one before it shows anything.
  constexpr std::size_t most_root_entries = 16'384;
  std::size_t leaf_entries = 4096;
  Directories directories = entries.size() <= most_root_entries ? Directories{encode_directory(entries)}
                                                                : with_leaves_of(leaf_entries, entries);
  for (; PmtilesHeader::bytes + directories.root.size() > PmtilesHeader::first_request_bytes;
       leaf_entries *= 2) {
    directories = with_leaves_of(leaf_entries, entries);
  }
  return directories;
}

}  // namespace

ArchiveReport write_pmtiles(const TileSet& set, StagedFile& file, const Run& run) {
  const DistinctTiles distinct(set, run);
  const std::vector<PmtilesEntry> entries = entries_for(set, distinct);
  const Directories directories = directories_for(entries);
  const Bytes metadata = gzip(bytes_of(to_text(set.metadata())));
  std::uint64_t tile_bytes = 0;
  for (const DistinctTiles::File& tile : distinct.files) tile_bytes += tile.length;

  std::uint64_t end = PmtilesHeader::bytes;
  const auto next = [&](std::uint64_t length) {
    return PmtilesSection{std::exchange(end, end + length), length};
  };
  const PmtilesHeader header{next(directories.root.size()),
                             next(metadata.size()),
                             next(directories.leaves.size()),
                             next(tile_bytes),
                             set.members.size(),
                             entries.size(),
                             distinct.files.size(),
                             set.manifest.format,
                             set.min_zoom(),
                             set.max_zoom(),
                             set.geo_bounds()};

  RunningDigest digest;
  const auto write = [&](ByteView bytes) {
    file.append(bytes);
    digest.add(bytes);
  };
  for (const Bytes& part : {encode_header(header), directories.root, metadata, directories.leaves})
    write(part);
  distinct.for_each(set, run.reporter, write);
  return {set.members.size(), distinct.files.size(), set.min_zoom(), set.max_zoom(), digest.value()};
}

}  // namespace tilewright

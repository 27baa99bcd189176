#include "export/archive/pmtiles_reader.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/platform.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {

template <typename Read>
auto PmtilesReader::naming_archive(Read read) const {
  try {
    return read();
  } catch (const FormatError& error) {
    throw InputError(path_, error.what(), remedy_);
  }
}

PmtilesReader::PmtilesReader(std::filesystem::path path, std::string remedy)
    : path_(std::move(path)), remedy_(std::move(remedy)) {
  naming_archive([this] {
    const std::optional<FileStatus> status = status_of(path_);
    if (!status) throw FormatError("it is missing");
    whole_ = {0, status->size};
    header_ = decode_header(read_file_start(path_, PmtilesHeader::bytes));
    for (const PmtilesSection& section : {header_.tiles, header_.leaves}) {
      if (section.offset > whole_.length || section.length > whole_.length - section.offset)
        throw FormatError("it is cut off");
    }
    read_directory(header_.root, whole_, 0);
  });
}

/// Reads a directory and its leaves. The ids must rise throughout, which also stops a directory that is
/// listed many times.
void PmtilesReader::read_directory(PmtilesSection part, PmtilesSection within, int depth) {
  constexpr int most_depth = 3;
  constexpr std::size_t most_entries = std::size_t{2} * limits::grid_span * limits::grid_span;
  const std::vector<PmtilesEntry> entries =
      decode_directory(read(part, within, header_.has_gzipped_directories));
  if (depth > most_depth || (depth > 0 && entries.empty())) throw FormatError("its directories are damaged");
  for (const PmtilesEntry& entry : entries) {
    if (entry.run == 0) {
      read_directory(entry.content, header_.leaves, depth + 1);
      continue;
    }
    if (!entries_.empty() && entry.id <= entries_.back().id)
      throw FormatError("its directories are out of order");
    if (entries_.size() == most_entries) throw FormatError("it lists more tiles than a map can have");
    entries_.push_back(entry);
  }
}

Bytes PmtilesReader::read(PmtilesSection part, PmtilesSection within, bool is_gzipped) const {
  if (part.offset > within.length ||
      part.length > std::min(within.length - part.offset, limits::picture_file_bytes))
    throw FormatError("it points past its own end");
  const Bytes stored = read_file_part(path_, within.offset + part.offset, part.length);
  return is_gzipped ? gunzip(stored) : stored;
}

std::optional<Bytes> PmtilesReader::tile(TileAddress address) const {
  const std::uint64_t id = pmtiles_id(address);
  const auto after = std::ranges::upper_bound(entries_, id, {}, &PmtilesEntry::id);
  if (after == entries_.begin() || id - after[-1].id >= after[-1].run) return std::nullopt;
  return naming_archive([&] { return read(after[-1].content, header_.tiles, header_.has_gzipped_tiles); });
}

std::vector<TileAddress> PmtilesReader::tiles(std::uint64_t most) const {
  return naming_archive([&] {
    std::uint64_t count = 0;
    for (const PmtilesEntry& entry : entries_) count += std::min(entry.run, most + 1);
    if (count > most) throw FormatError("it has more than the limit of " + counted(most, "tile"));
    std::vector<TileAddress> all;
    for (const PmtilesEntry& entry : entries_) {
      for (std::uint64_t i = 0; i < entry.run; ++i) all.push_back(pmtiles_address(entry.id + i));
    }
    return all;
  });
}

Json PmtilesReader::metadata() const {
  if (header_.metadata.length == 0) return Json::object();
  const Bytes text =
      naming_archive([&] { return read(header_.metadata, whole_, header_.has_gzipped_directories); });
  // Only numbers and lists of them are of use, so anything deeper is dropped as it is parsed.
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    return depth <= 2;
  };
  const Json json = Json::parse(text_of(text), is_shallow, /*allow_exceptions=*/false);
  return json.is_object() ? json : Json::object();
}

}  // namespace tilewright

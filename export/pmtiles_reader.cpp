#include "export/pmtiles_reader.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/platform.hpp"

namespace tilewright {
namespace {

template <typename Read>
auto naming_archive(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), "Make the site again with `tilewright build --archive`");
  }
}

}  // namespace

PmtilesReader::PmtilesReader(std::filesystem::path path) : path_(std::move(path)) {
  naming_archive(path_, [this] { read_directories(); });
}

void PmtilesReader::read_directories() {
  const std::optional<FileStatus> status = status_of(path_);
  if (!status) throw FormatError("it is missing");
  header_ = decode_header(read_file_start(path_, PmtilesHeader::bytes));
  if (header_.tiles.offset > status->size || header_.tiles.length > status->size - header_.tiles.offset) {
    throw FormatError("it is cut off");
  }
  constexpr std::size_t most_entries = std::size_t{2} * limits::grid_span * limits::grid_span;
  for (const PmtilesEntry& entry : decode_directory(read(header_.root, {0, status->size}))) {
    const std::vector<PmtilesEntry> more =
        entry.run > 0 ? std::vector{entry} : decode_directory(read(entry.content, header_.leaves));
    entries_.insert(entries_.end(), more.begin(), more.end());
    if (entries_.size() > most_entries) throw FormatError("it lists more tiles than a map can have");
  }
}

Bytes PmtilesReader::read(PmtilesSection part, PmtilesSection within) const {
  if (part.offset > within.length ||
      part.length > std::min(within.length - part.offset, limits::picture_file_bytes)) {
    throw FormatError("it points past its own end");
  }
  return read_file_part(path_, within.offset + part.offset, part.length);
}

std::optional<Bytes> PmtilesReader::tile(TileAddress address) const {
  const std::uint64_t id = pmtiles_id(address);
  const auto after = std::ranges::upper_bound(entries_, id, {}, &PmtilesEntry::id);
  if (after == entries_.begin() || id - after[-1].id >= after[-1].run) return std::nullopt;
  return naming_archive(path_, [&] { return read(after[-1].content, header_.tiles); });
}

}  // namespace tilewright

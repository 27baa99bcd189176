#include "core/io/gzip.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Hands the content to `take` a piece at a time, and returns what follows the member.
template <typename Take>
ByteView inflate_member(ByteView packed, inflate_state& state, Bytes& piece, Take take) {
  isal_inflate_init(&state);
  state.crc_flag = ISAL_GZIP;
  state.next_in = const_cast<std::uint8_t*>(packed.data());
  state.avail_in = static_cast<std::uint32_t>(packed.size());
  while (state.block_state != ISAL_BLOCK_FINISH) {
    state.next_out = piece.data();
    state.avail_out = static_cast<std::uint32_t>(piece.size());
    if (isal_inflate(&state) != ISAL_DECOMP_OK) throw FormatError("its gzip data is damaged");
    if (state.avail_out > 0 && state.block_state != ISAL_BLOCK_FINISH)
      throw FormatError("its gzip data is cut off");
    take(ByteView(piece).first(piece.size() - state.avail_out));
  }
  return packed.last(state.avail_in);
}

template <typename Take>
void inflate_members(ByteView packed, Take take) {
  const auto state = std::make_unique<inflate_state>();
  Bytes piece(std::size_t{1} << 18);
  while (is_gzip(packed)) packed = inflate_member(packed, *state, piece, take);
  // Some archivers pad a file with zeros.
  if (std::ranges::any_of(packed, [](std::uint8_t byte) { return byte != 0; }))
    throw FormatError("other data follows its gzip data");
}

}  // namespace

bool is_gzip(ByteView bytes) { return text_of(bytes).starts_with("\x1F\x8B"); }

Bytes unpack_gzip(ByteView packed, std::uint64_t most_bytes) {
  const std::uint64_t limit =
      std::min(most_bytes, std::max(freely_unpacked_bytes, most_gzip_ratio * packed.size()));
  // The size in a member's trailer wraps at 4 GB and may lie, so a first pass only counts.
  std::uint64_t size = 0;
  inflate_members(packed, [&](ByteView piece) {
    size += piece.size();
    if (size <= limit) return;
    throw FormatError(fmt::format("it unpacks to more than the limit of {}{}", describe_bytes(limit),
                                  limit < most_bytes ? " for a gzip file of its size" : ""));
  });
  Bytes content;
  content.reserve(size);
  inflate_members(packed, [&](ByteView piece) { append(content, piece); });
  return content;
}

}  // namespace tilewright

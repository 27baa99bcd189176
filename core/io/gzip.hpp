#pragma once

#include "core/bytes.hpp"

namespace tilewright {

/// Beyond this size, a file may unpack to at most `most_gzip_ratio` times its own. Below it any ratio will
/// do, since the heights of a flat sea pack a thousand to one.
constexpr std::uint64_t freely_unpacked_bytes = 250'000'000;
constexpr std::uint64_t most_gzip_ratio = 100;

bool is_gzip(ByteView bytes);

/// Unpacks all members of a gzip file, one after another. Throws FormatError for damage. Content beyond
/// `most_bytes` or the ratio is refused before any memory is taken for it.
Bytes unpack_gzip(ByteView packed, std::uint64_t most_bytes);

}  // namespace tilewright

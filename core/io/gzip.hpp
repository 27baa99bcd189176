#pragma once

#include "core/bytes.hpp"

namespace tilewright {

/// Beyond this size, a file may unpack to at most `most_gzip_ratio` times its own. Below it any ratio will
/// do, since the heights of a flat sea pack a thousand to one.
constexpr std::uint64_t freely_unpacked_bytes = 250'000'000;
constexpr std::uint64_t most_gzip_ratio = 100;

bool is_gzip(ByteView bytes);

/// All the members, one after another. Throws FormatError for damage, and before it takes any memory for
/// more than `most_bytes` or the ratio allow.
Bytes unpack_gzip(ByteView packed, std::uint64_t most_bytes);

}  // namespace tilewright

#include "core/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#ifdef TILEWRIGHT_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>  // The same digests, with the widest vectors that the processor has.
#endif

#include <charconv>

namespace tilewright {

Digest digest_of(ByteView bytes, Digest seed) {
  return {XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed.value)};
}

RunningDigest::RunningDigest() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(static_cast<XXH3_state_t*>(state_.get()));
}

void RunningDigest::add(ByteView bytes) {
  XXH3_64bits_update(static_cast<XXH3_state_t*>(state_.get()), bytes.data(), bytes.size());
}

Digest RunningDigest::value() const { return {XXH3_64bits_digest(static_cast<XXH3_state_t*>(state_.get()))}; }

std::string to_text(Digest digest) { return fmt::format("{:016x}", digest.value); }

std::optional<Digest> parse_digest(std::string_view text) {
  Digest digest;
  const char* end = text.data() + text.size();
  if (text.size() != 16 || std::from_chars(text.data(), end, digest.value, 16).ptr != end)
    return std::nullopt;
  return digest;
}

}  // namespace tilewright

#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/bytes.hpp"

namespace tilewright {

/// A 64-bit XXH3 hash. It tells changed content from unchanged; it is no defence against forgery.
struct Digest {
  std::uint64_t value = 0;
  friend auto operator<=>(Digest, Digest) = default;
};

Digest digest_of(ByteView bytes, Digest seed = {});

/// Gives the same result as digest_of, for bytes that arrive in pieces.
class RunningDigest {
 public:
  RunningDigest();

  void add(ByteView bytes);
  [[nodiscard]] Digest value() const;

 private:
  std::shared_ptr<void> state_;
};

/// A digest as sixteen hexadecimal digits.
std::string to_text(Digest digest);
std::optional<Digest> parse_digest(std::string_view text);

/// One digest for a list of numbers, texts and digests, in which order and boundaries count.
template <typename... Parts>
Digest key_of(const Parts&... parts) {
  Digest key;
  const auto add = [&key]<typename Part>(const Part& part) {
    if constexpr (std::is_convertible_v<Part, std::string_view>) {
      key = digest_of(bytes_of(part), key);
    } else {
      static_assert(std::is_floating_point_v<Part> || std::has_unique_object_representations_v<Part>);
      key = digest_of({reinterpret_cast<const std::uint8_t*>(&part), sizeof part}, key);
    }
  };
  (add(parts), ...);
  return key;
}

}  // namespace tilewright

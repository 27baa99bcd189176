#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace tilewright {

/// Leaves new elements unset. Zeroing megabytes that are about to be overwritten shows in the profile.
template <typename T>
struct UnsetAllocator : std::allocator<T> {
  using std::allocator<T>::allocator;

  template <typename U>
  void construct(U* /*element*/) noexcept {}
  template <typename U, typename Value>
  void construct(U* element, Value&& value) {
    std::construct_at(element, std::forward<Value>(value));
  }
};

using Bytes = std::vector<std::uint8_t, UnsetAllocator<std::uint8_t>>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void append(Bytes& to, ByteView more);

}  // namespace tilewright

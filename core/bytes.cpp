#include "core/bytes.hpp"

#include <algorithm>

namespace tilewright {

// With a custom allocator, the vector's own insert copies byte by byte.
void append(Bytes& to, ByteView more) {
  const std::size_t end = to.size();
  to.resize(end + more.size());
  std::ranges::copy(more, to.data() + end);
}

}  // namespace tilewright

#pragma once

#include "core/bytes.hpp"

namespace tilewright {

/// Compresses filtered pixels to a zlib stream, for speed rather than size. The bytes may depend on the
/// processor.
Bytes deflate_quickly(ByteView data);

}  // namespace tilewright

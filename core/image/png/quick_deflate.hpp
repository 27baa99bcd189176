#pragma once

#include "core/bytes.hpp"

namespace tilewright {

/// A zlib stream of filtered pixels, made for speed. Its bytes may depend on the processor.
Bytes deflate_quickly(ByteView data);

}  // namespace tilewright

#pragma once

#include <cstdlib>

/// Unlike assert, it holds in every build type.
inline void require(bool condition) {
  if (!condition) std::abort();
}

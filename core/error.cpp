#include "core/error.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"

namespace tilewright {

Error::Error(const std::string& cause, const std::string& remedy)
    : std::runtime_error(cause + ". " + remedy + "."), cause_(cause) {}

Error::Error(const std::filesystem::path& file, const std::string& cause, const std::string& remedy)
    : std::runtime_error(to_text(file) + ": " + cause + ". " + remedy + "."),
      file_(to_text(file)),
      cause_(cause) {}

void refuse_newer(const std::filesystem::path& file, double version, int known_version) {
  if (version <= known_version) return;
  throw Error(file,
              fmt::format("has format version {}, and this release reads up to {}", version, known_version),
              "Use a newer tilewright; nothing was changed");
}

}  // namespace tilewright

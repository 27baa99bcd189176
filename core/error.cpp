#include "core/error.hpp"

#include "core/text.hpp"

namespace tilewright {

Error::Error(const std::string& cause, const std::string& remedy)
    : std::runtime_error(cause + ". " + remedy + "."), cause_(cause) {}

Error::Error(const std::filesystem::path& file, const std::string& cause, const std::string& remedy)
    : std::runtime_error(to_text(file) + ": " + cause + ". " + remedy + "."),
      file_(to_text(file)),
      cause_(cause) {}

}  // namespace tilewright

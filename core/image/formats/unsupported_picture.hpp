#pragma once

#include <string>

#include "core/error.hpp"

namespace tilewright {

/// A picture that may well be sound, and that we do not read. Its remedy is never "a good copy".
class UnsupportedPicture : public FormatError {
 public:
  explicit UnsupportedPicture(const std::string& cause,
                              const char* remedy = "Save it as PNG with an image editor or ImageMagick")
      : FormatError(cause), remedy_(remedy) {}

  [[nodiscard]] const char* remedy() const { return remedy_; }

 private:
  const char* remedy_;
};

/// The error's own remedy, or else `for_damage`.
inline std::string remedy_for(const FormatError& error, const char* for_damage) {
  const auto* unsupported = dynamic_cast<const UnsupportedPicture*>(&error);
  return unsupported != nullptr ? unsupported->remedy() : for_damage;
}

}  // namespace tilewright

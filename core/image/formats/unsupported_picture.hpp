#pragma once

#include <string>

#include "core/error.hpp"

namespace tilewright {

/// A picture of a kind that tilewright does not read. It may be undamaged, so its remedy is to convert it.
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

#pragma once

#include <memory>
#include <string>

#include "core/shots/screenshot_name.hpp"

namespace tilewright {

/// A pattern of --names, such as "*_r{row}_c{col}". Letter case does not matter.
class NamePattern {
 public:
  /// Throws a FormatError that describes a valid pattern.
  explicit NamePattern(std::string_view pattern);

  /// The pattern in lower case, with forward slashes and no extension.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Whether it has {col} and {row}, and not {x} and {z}.
  [[nodiscard]] bool counts_cells() const { return counts_cells_; }

  /// The position in `stem`, which is a path without its extension.
  [[nodiscard]] std::optional<NamedPosition> match(const std::string& stem) const;

 private:
  struct Compiled;

  std::string text_;
  bool counts_cells_;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace tilewright

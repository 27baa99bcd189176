#pragma once

#include <optional>
#include <string>

#include "core/bytes.hpp"

namespace tilewright {

struct DecodedText {
  std::string text;  ///< UTF-8.
  /// The bytes had no byte order mark and were not UTF-8, and no encoding was named.
  bool assumes_windows_1252 = false;
  /// The bytes were valid UTF-8, and the named encoding gave other letters.
  bool overrides_utf8 = false;
};

/// Decodes bytes by their byte order mark, or else from `encoding`. With neither, they are taken as UTF-8,
/// UTF-16 or Windows-1252. Throws FormatError.
DecodedText decode_text(ByteView bytes, const std::optional<std::string>& encoding);

bool is_utf8(std::string_view text);
bool is_known_encoding(const std::string& name);

/// A key that is equal for texts which differ only in letter case, in any script, or in how Unicode spells a
/// letter. `text` must be UTF-8.
std::string folded_case(std::string_view text);

}  // namespace tilewright

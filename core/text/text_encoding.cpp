#include "core/text/text_encoding.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

using GlibText = std::unique_ptr<gchar, decltype(&g_free)>;

std::optional<std::string> converted_to_utf8(std::string_view text, const char* encoding) {
  gsize length = 0;
  const GlibText converted(g_convert(text.empty() ? "" : text.data(), static_cast<gssize>(text.size()),
                                     "UTF-8", encoding, nullptr, &length, nullptr),
                           g_free);
  if (!converted) return std::nullopt;
  return std::string(converted.get(), length);
}

std::string from_encoding(std::string_view text, const char* encoding) {
  std::optional<std::string> converted = converted_to_utf8(text, encoding);
  if (!converted) throw FormatError(fmt::format("it is neither UTF-8 nor {} text", encoding));
  return *std::move(converted);
}

DecodedText from_named_encoding(std::string_view text, const std::string& encoding) {
  std::optional<std::string> converted = converted_to_utf8(text, encoding.c_str());
  if (!converted) throw FormatError(fmt::format("it is not {} text, as --encoding says", encoding));
  // Zero bytes and ASCII are valid UTF-8 too, but are how UTF-16 and ISO 2022 look.
  const bool overrides_utf8 =
      *converted != text && text.find('\0') == std::string_view::npos && is_utf8(text) &&
      std::ranges::any_of(text, [](char letter) { return static_cast<unsigned char>(letter) >= 0x80; });
  return {.text = *std::move(converted), .overrides_utf8 = overrides_utf8};
}

}  // namespace

// GLib takes a zero byte for an error, so the parts between any are checked.
bool is_utf8(std::string_view text) {
  for (std::size_t start = 0; (start = text.find_first_not_of('\0', start)) != std::string_view::npos;) {
    const std::string_view part = text.substr(start, text.find('\0', start) - start);
    if (g_utf8_validate_len(part.data(), part.size(), nullptr) == 0) return false;
    start += part.size();
  }
  return true;
}

DecodedText decode_text(ByteView bytes, const std::optional<std::string>& encoding) {
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  std::string_view text = text_of(bytes);
  const bool is_marked_utf8 = text.starts_with(utf8_mark);
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  if (text.starts_with("\xFF\xFE")) return {from_encoding(text.substr(2), "UTF-16LE")};
  if (text.starts_with("\xFE\xFF")) return {from_encoding(text.substr(2), "UTF-16BE")};
  if (encoding && !(is_marked_utf8 && is_utf8(text))) return from_named_encoding(text, *encoding);
  if (text.size() >= 2 && (text[0] == 0) != (text[1] == 0))
    return {from_encoding(text, text[0] == 0 ? "UTF-16BE" : "UTF-16LE")};
  if (is_utf8(text)) return {std::string(text)};
  return {.text = from_encoding(text, "WINDOWS-1252"), .assumes_windows_1252 = true};
}

// A suffix such as //IGNORE would make iconv drop letters in silence.
bool is_known_encoding(const std::string& name) {
  return !trimmed(name).empty() && name.find('/') == std::string::npos &&
         converted_to_utf8("", name.c_str()).has_value();
}

std::string folded_case(std::string_view text) {
  if (text.empty()) return {};
  const GlibText folded(g_utf8_casefold(text.data(), static_cast<gssize>(text.size())), g_free);
  const GlibText composed(g_utf8_normalize(folded.get(), -1, G_NORMALIZE_NFKC), g_free);
  return composed ? composed.get() : std::string(text);
}

}  // namespace tilewright

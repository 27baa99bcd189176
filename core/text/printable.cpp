#include "core/text/printable.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Control characters include Unicode's own line breaks, and its codes that reverse the text after them.
bool is_control(gunichar code) {
  return g_unichar_iscntrl(code) != 0 || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string escape_controls(std::string_view text, bool keeps_line_ends) {
  const auto is_plain = [](char letter) { return letter >= ' ' && letter < '\x7F'; };
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    if (length == 0 && keeps_line_ends && (text.starts_with('\n') || text.starts_with("\r\n"))) length = 1;
    if (length > 0) {
      shown += text.substr(0, length);
    } else {
      const gunichar code =
          text[0] == 0 ? 0 : g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
      const bool is_letter = g_unichar_validate(code) != 0;
      length = is_letter ? static_cast<std::size_t>(g_unichar_to_utf8(code, nullptr)) : 1;
      shown += !is_letter         ? "\xEF\xBF\xBD"
               : is_control(code) ? fmt::format("\\u{:04x}", code)
                                  : std::string(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return shown;
}

struct LongestFirst {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  }
};

struct NamesWithLineBreaks {
  std::mutex mutex;
  std::set<std::string, LongestFirst>
      names;  ///< The longest is tried first, since one name may contain another.
};

NamesWithLineBreaks& names_with_line_breaks() {
  static NamesWithLineBreaks noted;
  return noted;
}

}  // namespace

std::string printable(std::string_view text) { return escape_controls(text, /*keeps_line_ends=*/false); }

std::string printable_lines(std::string_view text) { return escape_controls(text, /*keeps_line_ends=*/true); }

std::string printable_report(std::string text) {
  NamesWithLineBreaks& noted = names_with_line_breaks();
  const std::lock_guard lock(noted.mutex);
  for (const std::string& name : noted.names) {
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at))
      text.replace(at, name.size(), printable(name));
  }
  return printable_lines(text);
}

void note_line_breaks_in_path(std::string_view path) {
  if (path.find('\n') == std::string_view::npos) return;
  NamesWithLineBreaks& noted = names_with_line_breaks();
  const std::lock_guard lock(noted.mutex);
  for (const std::string_view name : split(path, '/')) {
    if (name.find('\n') != std::string_view::npos) noted.names.emplace(name);
  }
}

}  // namespace tilewright

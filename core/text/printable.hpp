#pragma once

#include <string>
#include <string_view>

// A name from a file or a folder must not move the terminal's cursor, recolour it, or pass for a line of
// ours. Control characters are shown as JSON writes them, such as \u001b, so a JSON text keeps its meaning.
namespace tilewright {

/// Escapes every control character, for text that must stay on one line.
std::string printable(std::string_view text);

/// Escapes every control character except the ends of lines.
std::string printable_lines(std::string_view text);

/// Like printable_lines, and also escapes the line breaks that lie within the name of a file.
std::string printable_report(std::string text);

/// Every path becomes text through to_text, which calls this. So printable_report can tell a name's line
/// breaks from those of the report around it, whichever command wrote that. Any thread may call it.
void note_line_breaks_in_path(std::string_view path);

}  // namespace tilewright

#include <fmt/core.h>

#include <utility>

#include "cli/manual/manual.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Escapes one line for roff. The leading \& keeps a line that starts with a full stop from being a request.
std::string roff(std::string_view line) {
  static const std::map<char, std::string> escapes{
      {'-', "\\-"}, {'\\', "\\e"}, {'\'', "\\(aq"}, {'`', "\\(ga"}};
  std::string escaped = "\\&";
  for (const char letter : line)
    escaped += escapes.contains(letter) ? escapes.at(letter) : std::string(1, letter);
  return escaped;
}

std::string roff_paragraphs(std::string_view text) {
  std::string paragraphs = ".PP\n";
  for (const std::string_view line : split(trimmed(text), '\n'))
    paragraphs += (line.empty() ? ".PP" : roff(line)) + '\n';
  return paragraphs;
}

std::string roff_item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

std::string roff_options(const Options& options) {
  std::string text;
  std::string heading;
  for (const Option& option : options) {
    if (std::exchange(heading, option.group) != option.group) text += roff_paragraphs(heading + ':');
    text += roff_item(usage_of(option), option.full_help());
  }
  return text;
}

std::string roff_section(const Command& command) {
  std::string text = fmt::format(".SS {}\n.B {}\n", roff(command.name), roff(synopsis(command))) +
                     roff_paragraphs(command.description) + roff_options(command.options) +
                     roff_paragraphs("Members of the --json result:");
  for (const auto& [names, meaning] : command.json) text += roff_item(names, meaning + '.');
  for (const auto& [code, meaning] : command.exit_codes)
    text += roff_paragraphs(fmt::format("Exit code {}: {}.", static_cast<int>(code), meaning));
  return text + roff_paragraphs("Example:") + fmt::format(".IP\n.B {}\n", roff(command.example));
}

}  // namespace

std::string man_page(const Manual& manual) {
  std::string page = R"(.TH TILEWRIGHT 1 "" "tilewright )" TILEWRIGHT_VERSION R"("
.SH NAME
tilewright \- turn screenshots of a game world into a web map
.SH SYNOPSIS
.B tilewright
.I COMMAND
[\fIARGUMENT\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
)";
  page += roff_paragraphs(conventions) + ".SH OPTIONS\n" + roff_options(manual.common) + ".SH COMMANDS\n";
  for (const Command& command : manual.commands) page += roff_section(command);
  page += ".SH EXIT STATUS\n";
  for (const auto& [code, meaning] : exit_code_meanings())
    page += roff_item(std::to_string(code), meaning + '.');
  return page + R"(.SH SEE ALSO
The guides and the sample pipelines, in
.I share/doc/tilewright
under the installation's prefix.
)";
}

}  // namespace tilewright

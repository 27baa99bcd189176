// A step of the build: writes the manual page and the bash completion.
// Usage: tilewright_describe PAGE COMPLETION

#include <fmt/core.h>

#include <map>

#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config.hpp"
#include "cli/options/values.hpp"
#include "core/embedded_file.hpp"
#include "core/io/file_writer.hpp"
#include "core/text/text.hpp"
#include "world/map_table.hpp"

namespace tilewright {

std::span<const EmbeddedFile> completion_script();

namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '-'    ? "\\-"
               : letter == '\\' ? "\\e"
               : letter == '\'' ? "\\(aq"
                                : std::string(1, letter);
  }
  return escaped;
}

std::string described(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    std::string names;
    for (const std::string_view name : split(option.names, ','))
      names += fmt::format("{}\\fB{}\\fR", names.empty() ? "" : ", ", roff(name));
    const std::string value =
        option.placeholder.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(option.placeholder));
    text += fmt::format(".TP\n{}{}\n{}\n", names, value, roff(option.help));
  }
  return text;
}

std::string manual_page(const std::vector<Command>& commands, const std::vector<Option>& common) {
  std::string page = R"(.TH TILEWRIGHT 1 "" "tilewright )" TILEWRIGHT_VERSION R"("
.SH NAME
tilewright \- turn screenshots of a game world into a web map
.SH SYNOPSIS
.B tilewright
.I COMMAND
[\fIARGUMENT\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
Positions are metres, with x east and z north.
Results go to standard output, and messages to standard error.
A default stands in brackets after an option's description.
.SH OPTIONS
Every command takes these.
)" + described(common) +
                     ".SH COMMANDS\n";
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}.\n.IP\n.B {}\n{}", roff(command.name), roff(command.summary),
                        roff(command.example), described(command.options));
  }
  return page + R"(.SH EXIT STATUS
0 when done, 1 for bad data or a failed read or write, 2 for wrong usage,
and 3 when a check found faults.
.SH SEE ALSO
The manual and the sample pipelines, in
.I share/doc/tilewright
under the installation's prefix.
)";
}

std::string shell_table(std::string_view name, const std::map<std::string, std::string>& words) {
  std::string text = fmt::format("\n_tilewright_{}() {{\n  case $1 in\n", name);
  for (const auto& [key, list] : words) text += fmt::format("    '{}') echo '{}' ;;\n", key, list);
  return text + "  esac\n}\n";
}

std::string choices_of(const Option& option) {
  std::string words;
  if (const auto* choice = option.set.target<Choice>()) {
    for (const std::string& word : choice->words) words += ' ' + word;
  }
  for (const WorldMap& map : option.names == "--map" ? MapTable().all() : std::vector<WorldMap>{})
    words += ' ' + map.name;
  return words;
}

std::string completion(std::vector<Command> commands, const std::vector<Option>& common) {
  std::map<std::string, std::string> next_words;
  std::map<std::string, std::string> options{{"tilewright", "--help --version"}};
  std::map<std::string, std::string> values;
  for (Command& command : commands) {
    std::string typed = "tilewright";
    for (const std::string_view word : split(command.name, ' ')) {
      const std::string longer = fmt::format("{} {}", typed, word);
      if (options.try_emplace(longer, "--help").second) next_words[typed] += fmt::format(" {}", word);
      typed = longer;
    }
    command.add("General", common);
    for (const Option& option : command.options) {
      if (!option.names.starts_with('-')) continue;
      options[typed] += ' ' + long_name(option);
      if (const std::string words = choices_of(option); !words.empty())
        values[typed + ' ' + long_name(option)] = words;
    }
  }
  const std::string_view script = completion_script().front().content;
  return std::string(script.substr(script.find('\n') + 1)) + shell_table("commands", next_words) +
         shell_table("options", options) + shell_table("values", values);
}

}  // namespace
}  // namespace tilewright

int main(int argc, char** argv) try {
  using namespace tilewright;
  if (argc != 3) return exit_usage;
  CommonOptions unused;
  std::optional<std::filesystem::path> config;
  const std::vector<Option> common = common_options(unused, config);
  write_file(argv[1], bytes_of(manual_page(all_commands(), common)));
  write_file(argv[2], bytes_of(completion(all_commands(), common)));
  return exit_done;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return tilewright::exit_bad_data;
}

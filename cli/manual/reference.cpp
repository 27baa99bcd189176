#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/manual/manual.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr const char* generated_notice =
    "<!-- Generated from cli/commands. Edit the description there, and build the target `reference`. -->\n\n";

std::string page_name(const Command& command) {
  std::string name = command.name + ".md";
  std::ranges::replace(name, ' ', '-');
  return name;
}

std::string table_head(std::string_view left, std::string_view right) {
  return fmt::format("\n| {} | {} |\n|---|---|\n", left, right);
}

std::string table_row(std::string_view left, std::string_view right) {
  std::string row;
  for (const std::string_view cell : {left, right}) {
    row += "| ";
    for (const char letter : cell) row += letter == '|' ? "\\|" : std::string(1, letter);
    row += ' ';
  }
  return row + "|\n";
}

std::string option_row(const Option& option) {
  return table_row('`' + usage_of(option) + '`', option.full_help());
}

std::string option_tables(const Options& options) {
  std::string text;
  std::string heading;
  for (const Option& option : options) {
    if (std::exchange(heading, option.group) != option.group)
      text += fmt::format("\n### {}\n{}", heading, table_head("Name", "Meaning"));
    text += option_row(option);
  }
  return text;
}

std::string json_table(const Command& command) {
  std::string text = table_head("Member", "Meaning");
  for (const auto& [names, meaning] : command.json) text += table_row(names, meaning + '.');
  return text;
}

std::string exit_code_table(const Command& command) {
  std::map<ExitCode, std::string> meanings = command.exit_codes;
  for (const ExitCode code : {exit_done, exit_bad_data, exit_usage}) {
    const std::string& general = exit_code_meanings().at(code);
    meanings[code] = meanings.contains(code) ? general + ". " + meanings[code] : general;
  }
  std::string text = table_head("Code", "Meaning");
  for (const auto& [code, meaning] : meanings) text += table_row(std::to_string(code), meaning + '.');
  return text;
}

std::string command_page(const Command& command) {
  return generated_notice + fmt::format(R"(# tilewright {}

{}.

## Synopsis

```text
{}
```

## Description

{}

## Arguments and options

The [common options](README.md#common-options) apply too.
{}
## Result with --json
{}
## Exit codes
{}
## Example

```shell
{}
```
)",
                                        command.name, command.summary, synopsis(command),
                                        trimmed(command.description), option_tables(command.options),
                                        json_table(command), exit_code_table(command), command.example);
}

std::string index_page(const Manual& manual) {
  std::string page = generated_notice + fmt::format(R"(# Command reference

Each command has a page here, and `tilewright COMMAND --help` prints a shorter form of it.
[Concepts](../concepts.md) explains the words that these pages use, such as step, pitch, master and LOD.

{}
## Commands
{})",
                                                    conventions, table_head("Command", "What it does"));
  for (const Command& command : manual.commands)
    page += table_row(fmt::format("[`{}`]({})", command.name, page_name(command)), command.summary + '.');

  page +=
      "\n## Common options\n\nEvery command takes these. [Configuration](../configuration.md) describes the "
      "config file.\n" +
      table_head("Name", "Meaning");
  for (const Option& option : manual.common) page += option_row(option);
  page +=
      table_row("`-h, --help`", "Print the command's help.") + table_row("`--version`", "Print the version.");

  page += "\n## Exit codes\n" + table_head("Code", "Meaning");
  for (const auto& [code, meaning] : exit_code_meanings())
    page += table_row(std::to_string(code), meaning + '.');
  return page;
}

}  // namespace

std::map<std::string, std::string> reference_pages(const Manual& manual) {
  std::map<std::string, std::string> pages{{"README.md", index_page(manual)}};
  for (const Command& command : manual.commands) pages[page_name(command)] = command_page(command);
  return pages;
}

}  // namespace tilewright

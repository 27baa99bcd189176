#include <fmt/core.h>

#include "cli/manual/manual.hpp"
#include "core/embedded_file.hpp"
#include "core/text/text.hpp"
#include "world/map_table.hpp"

namespace tilewright {

std::span<const EmbeddedFile> completion_script();

namespace {

/// A shell function that prints the words for a key. completion.bash calls three of these.
std::string shell_table(std::string_view name, const std::map<std::string, std::string>& words) {
  std::string text = fmt::format("\n_tilewright_{}() {{\n  case $1 in\n", name);
  for (const auto& [key, list] : words) text += fmt::format("    '{}') echo '{}' ;;\n", key, list);
  return text + "  esac\n}\n";
}

std::string choices_of(const Option& option) {
  std::string words;
  for (const std::string& word : option.binding.choices) words += ' ' + word;
  for (const WorldMap& map : option.names == "--map" ? MapTable().all() : std::vector<WorldMap>{})
    words += ' ' + map.name;
  return words;
}

}  // namespace

std::string bash_completion(const Manual& manual) {
  std::map<std::string, std::string> next_words;
  std::map<std::string, std::string> options{{"tilewright", "--help --version"}};
  std::map<std::string, std::string> values;
  for (const Command& command : manual.commands) {
    std::string typed = "tilewright";
    for (const std::string_view word : split(command.name, ' ')) {
      const std::string longer = fmt::format("{} {}", typed, word);
      if (options.try_emplace(longer, "--help").second) next_words[typed] += fmt::format(" {}", word);
      typed = longer;
    }
    for (const Option& option : joined({command.options, manual.common})) {
      if (option.kind == Option::Kind::argument) continue;
      options[typed] += ' ' + option.long_name();
      if (const std::string words = choices_of(option); !words.empty())
        values[typed + ' ' + option.long_name()] = words;
    }
  }
  const std::string_view script = completion_script().front().content;
  return std::string(script.substr(script.find('\n') + 1)) + shell_table("commands", next_words) +
         shell_table("options", options) + shell_table("values", values);
}

}  // namespace tilewright

#include "cli/config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/config_file.hpp"
#include "core/error.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

bool is_in_section(const Command& command, const std::string& section) {
  return section.empty() || command.name == section || command.name.starts_with(section + ' ');
}

const Option* option_for(const Command& command, const ConfigEntry& entry) {
  const auto option = std::ranges::find(command.options, "--" + entry.name, long_name);
  return is_in_section(command, entry.section) && option != command.options.end() ? &*option : nullptr;
}

void require_known(const ConfigEntry& entry, const std::vector<Command>& commands,
                   const std::string& context) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (option_for(command, entry) != nullptr) return;
    if (!is_in_section(command, entry.section)) continue;
    for (const Option& option : command.options) {
      if (option.names.starts_with('-')) names.push_back(long_name(option).substr(2));
    }
  }
  if (names.empty()) throw UsageError(fmt::format("{}[{}] is not a command", context, entry.section));
  const std::optional<std::string> closest = closest_word(entry.name, names);
  throw UsageError(fmt::format("{}there is no option \"{}\"{}", context, entry.name,
                               closest ? fmt::format("; did you mean \"{}\"?", *closest) : ""));
}

void set_from_entry(const Option& option, const ConfigEntry& entry, const std::string& context) {
  if (option.kind != Option::Kind::repeatable && entry.values.size() != 1) {
    throw UsageError(fmt::format("{}{} takes one value", context, entry.name));
  }
  for (std::string value : entry.values) {
    if (option.kind == Option::Kind::flag && value != "true" && value != "false") {
      throw UsageError(fmt::format("{}{} must be true or false", context, entry.name));
    }
    if (option.placeholder.find('x') != std::string::npos)
      std::ranges::replace(value, ',', 'x');  // From [w, h].
    if (option.kind != Option::Kind::flag || value == "true") set_option(option, value, context);
  }
}

/// Two commands may give one name to different things, as `--relief auto|HEIGHTS` and `--relief M` are. This
/// is a command that takes the entry in another sense than `option` has.
const Command* command_in_another_sense(const Option& option, const ConfigEntry& entry,
                                        const std::vector<Command>& commands) {
  const auto takes_it = [&](const Command& command) {
    const Option* other = option_for(command, entry);
    if (other == nullptr || other->placeholder.starts_with(option.placeholder) ||
        option.placeholder.starts_with(other->placeholder))
      return false;
    try {
      set_from_entry(*other, entry, "");  // That command does not run, so nothing comes of it.
      return true;
    } catch (const UsageError&) {
      return false;
    }
  };
  const auto found = std::ranges::find_if(commands, takes_it);
  return found == commands.end() ? nullptr : &*found;
}

}  // namespace

std::string long_name(const Option& option) { return option.names.substr(option.names.rfind(',') + 1); }

void set_option(const Option& option, const std::string& text, const std::string& context) {
  try {
    option.set(text);
  } catch (const FormatError& expected) {
    throw UsageError(
        fmt::format("{}{} takes {}, not \"{}\"", context, long_name(option), expected.what(), text));
  }
}

void apply_config(const std::filesystem::path& path, const std::vector<Command>& commands,
                  const Command& chosen, GivenValues& given, Reporter& reporter) {
  const auto context_of = [&](const ConfigEntry& entry) {
    return fmt::format("{}, line {}: ", to_text(path), entry.line);
  };
  std::vector<ConfigEntry> entries = read_config_file(path, reporter);
  std::ranges::stable_sort(entries, {}, [](const ConfigEntry& entry) { return entry.section.size(); });
  std::map<const Option*, const ConfigEntry*> winners;
  for (const ConfigEntry& entry : entries) {
    require_known(entry, commands, context_of(entry));
    const Option* option = option_for(chosen, entry);
    if (option != nullptr && !given.contains(option)) winners[option] = &entry;
  }
  for (const auto& [option, entry] : winners) {
    try {
      set_from_entry(*option, *entry, context_of(*entry));
      given[option] = entry->values;
    } catch (const UsageError&) {
      const Command* other = command_in_another_sense(*option, *entry, commands);
      if (other == nullptr) throw;
      reporter.note(fmt::format("{}this {} is for `{}`, and is not used here", context_of(*entry),
                                entry->name, other->name));
    }
  }
}

}  // namespace tilewright

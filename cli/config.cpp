#include "cli/config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

bool is_in_section(const Command& command, const std::string& section) {
  return section.empty() || command.name == section || command.name.starts_with(section + ' ');
}

const Option* option_for(const Command& command, const ConfigEntry& entry) {
  const auto option = std::ranges::find(command.options, "--" + entry.name, &Option::long_name);
  return is_in_section(command, entry.section) && option != command.options.end() ? &*option : nullptr;
}

void require_known(const ConfigEntry& entry, const std::vector<Command>& commands,
                   const std::string& context) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (option_for(command, entry) != nullptr) return;
    if (!is_in_section(command, entry.section)) continue;
    for (const Option& option : command.options) {
      if (option.kind != Option::Kind::argument) names.push_back(option.long_name().substr(2));
    }
  }
  if (names.empty()) {
    throw UsageError(fmt::format("{}[{}] is not a command{}", context, entry.section,
                                 entry.section.starts_with("styles") ? "; did you mean [style.KIND]?" : ""));
  }
  // A key that is added at the end of a file falls into its last table.
  const ConfigEntry at_top{.name = entry.name};
  if (entry.name == "source" || std::ranges::any_of(commands, [&](const Command& command) {
        return option_for(command, at_top) != nullptr;
      })) {
    throw UsageError(
        fmt::format("{}there is no option \"{}\" for `{}`, in whose table this key stands. Move it to the "
                    "top of the file, above the first table",
                    context, entry.name, entry.section));
  }
  if (entry.section.empty()) names.emplace_back("source");
  const std::optional<std::string> closest = closest_word(entry.name, names);
  throw UsageError(fmt::format("{}there is no option \"{}\"{}", context, entry.name,
                               closest ? fmt::format("; did you mean \"{}\"?", *closest) : ""));
}

/// Finds a command that accepts the entry for a homonym of `option`. For example, `relief = "auto"` is not
/// valid for `capture simulate`, where --relief is a height, but is valid for `build`.
const Command* command_with_homonym(const Option& option, const ConfigEntry& entry,
                                    const std::vector<Command>& commands) {
  const auto takes_it = [&](const Command& command) {
    const Option* other = option_for(command, entry);
    if (other == nullptr || other->is_homonym == option.is_homonym) return false;
    try {
      set_from_entry(*other, entry, "");  // Harmless, because that command does not run.
      return true;
    } catch (const UsageError&) {
      return false;
    }
  };
  const auto found = std::ranges::find_if(commands, takes_it);
  return found == commands.end() ? nullptr : &*found;
}

}  // namespace

void set_from_entry(const Option& option, const ConfigEntry& entry, const std::string& context) {
  if (!option.binding.is_repeatable && entry.values.size() != 1) {
    throw UsageError(fmt::format("{}{} takes one value", context, entry.name));
  }
  for (std::string value : entry.values) {
    if (option.kind == Option::Kind::flag && value != "true" && value != "false") {
      throw UsageError(fmt::format("{}{} must be true or false", context, entry.name));
    }
    std::ranges::replace(value, ',', option.binding.separator);
    if (option.kind != Option::Kind::flag || value == "true") option.set(value, context);
  }
}

std::set<std::filesystem::path> inputs_named(const Option& option, const std::vector<std::string>& values) {
  std::set<std::filesystem::path> paths;
  for (const std::string& value : values) {
    // The test leaves out words such as the "auto" of --relief.
    if (option.binding.role == PathRole::input && is_present(to_path(value))) paths.insert(to_path(value));
  }
  return paths;
}

void apply_config(const ConfigFile& file, const std::vector<Command>& commands, const Command& chosen,
                  GivenValues& given, Reporter& reporter) {
  const auto context_of = [&](const ConfigEntry& entry) { return file.context_of(entry.line); };
  std::vector<ConfigEntry> entries = file.entries;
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
      const Command* other = command_with_homonym(*option, *entry, commands);
      if (other == nullptr) throw;
      reporter.note(fmt::format("{}this {} is for `{}`, and is not used here", context_of(*entry),
                                entry->name, other->name));
    }
  }
}

}  // namespace tilewright

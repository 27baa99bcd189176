#include "cli/project/project_file.hpp"

#include <fmt/core.h>

#include "cli/config.hpp"
#include "cli/options/values.hpp"
#include "core/io/paths.hpp"
#include "pipeline/folders/work_folder.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

bool is_project_key(const ConfigEntry& entry, std::string_view key) {
  return entry.name == key && (entry.section.empty() || entry.section == "build");
}

/// No released config file has these, so it keeps its meaning.
bool describes_project(const ConfigFile& file) {
  return !file.layers.empty() || std::ranges::any_of(file.entries, [](const ConfigEntry& entry) {
    return is_project_key(entry, "source") || is_project_key(entry, "site");
  });
}

std::set<std::string> keys_of_paths(const std::vector<Command>& commands) {
  std::set<std::string> keys{"source", "site", "work", "depfile-target"};
  for (const Command& command : commands) {
    for (const Option& option : command.options) {
      if (option.kind == Option::Kind::value && option.binding.role != PathRole::none)
        keys.insert(option.long_name().substr(2));
    }
  }
  return keys;
}

/// A path of the project's file as it is reached from the current folder.
std::string from_here(std::string text, const ConfigEntry& entry, const fs::path& file) {
  const bool is_word = (entry.name == "relief" || entry.name == "shade") &&
                       (equal_ignoring_case(text, "auto") || parse_number(text));
  const bool is_own_styles = entry.name == "styles" && text == to_text(file);
  if (text.empty() || text == "-" || is_word || is_own_styles || text.substr(1).starts_with(":\\"))
    return text;
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("~/")) return to_text(home_folder()) + text.substr(1);
  return to_text((file.parent_path() / to_path(text)).lexically_normal());
}

/// Removes the entries with this key, and returns the path that the last of them has.
std::optional<fs::path> take_path(ConfigFile& file, std::string_view key) {
  std::optional<fs::path> path;
  const Option option{.names = std::string(key), .binding = store(path, read_path)};
  std::ranges::stable_sort(file.entries, {}, [](const ConfigEntry& entry) { return entry.section.size(); });
  for (const ConfigEntry& entry : file.entries) {
    if (is_project_key(entry, key)) set_from_entry(option, entry, file.context_of(entry.line));
  }
  std::erase_if(file.entries, [&](const ConfigEntry& entry) { return is_project_key(entry, key); });
  return path;
}

/// Beside the project's file, since the folder around the site may be uploaded with it. A work folder that is
/// beside the site already may hold only copies, and so stays in use.
fs::path work_of_project(const fs::path& file, const fs::path& site) {
  fs::path beside_site = default_work_folder(site);
  if (is_present(beside_site) || lies_in(file, site)) return beside_site;
  return file.parent_path() / beside_site.filename();
}

Project project_from(ConfigFile file, const std::vector<Command>& commands) {
  const std::set<std::string> paths = keys_of_paths(commands);
  const auto rebase = [&](ConfigEntry& entry) {
    if (!paths.contains(entry.name)) return;
    for (std::string& value : entry.values) value = from_here(value, entry, file.path);
  };
  std::ranges::for_each(file.entries, rebase);
  for (LayerTable& layer : file.layers) std::ranges::for_each(layer.entries, rebase);

  const std::optional<fs::path> source = take_path(file, "source");
  const fs::path site = take_path(file, "site").value_or(file.path.parent_path() / "site");
  const std::optional<fs::path> work = take_path(file, "work");
  return {file, source, site, work ? *work : work_of_project(file.path, site)};
}

[[noreturn]] void refuse_missing(const Option& argument, const Command& command, std::string_view reason) {
  throw UsageError(
      fmt::format("{} is required{}. See `tilewright {} --help`.", argument.names, reason, command.name));
}

/// The arguments that the project is to give. It gives all or none.
std::vector<const Option*> arguments_left_out(const Command& command, const GivenValues& typed) {
  std::vector<const Option*> left_out;
  bool is_any_typed = false;
  for (const Option& option : command.options) {
    if (option.project_key.empty()) continue;
    is_any_typed = is_any_typed || typed.contains(&option);
    if (!typed.contains(&option)) left_out.push_back(&option);
  }
  if (is_any_typed && !left_out.empty()) refuse_missing(*left_out.front(), command, "");
  return left_out;
}

std::vector<std::string> values_for(const std::string& key, const Project& project) {
  if (key == "site") return {to_text(project.site)};
  if (key == "work") return {to_text(project.work)};
  if (key == "source")
    return project.source ? std::vector{to_text(*project.source)} : std::vector<std::string>{};
  const auto entry = std::ranges::find_if(project.entries.rbegin(), project.entries.rend(),
                                          [&](const ConfigEntry& each) { return is_project_key(each, key); });
  return entry == project.entries.rend() ? std::vector<std::string>{} : entry->values;
}

void fill_arguments(const std::vector<const Option*>& arguments, const Command& command,
                    const Project& project, GivenValues& given) {
  for (const Option* argument : arguments) {
    const std::vector<std::string> values = values_for(argument->project_key, project);
    // A project that has only named layers can still be built.
    if (values.empty() && !command.invocation)
      refuse_missing(*argument, command,
                     fmt::format(", since {} has no `{}`", to_text(project.path), argument->project_key));
    for (const std::string& value : values) argument->set(value);
    if (!values.empty()) given[argument] = values;
  }
}

/// A command that names its folders gets the project's work folder only for the project's own first layer.
void offer_work_folder(Project& project, const GivenValues& typed) {
  const auto typed_value = [&](std::string_view name) {
    const auto found =
        std::ranges::find(typed, name, [](const auto& entry) { return entry.first->long_name(); });
    return found == typed.end() ? std::nullopt : std::optional(found->second.back());
  };
  const std::optional<std::string> site = typed_value("SITE");
  if (site && lies_in(to_path(*site), project.site) && lies_in(project.site, to_path(*site)) &&
      !typed_value("--layer") && !typed_value("--one-shot"))
    project.entries.push_back({"", "work", {to_text(project.work)}, 1});
}

/// The project in the current folder, for a command that has no arguments to leave out and so works without
/// one.
std::optional<ConfigFile> project_here_if_any(Reporter& reporter) {
  if (!status_of(project_file_name)) return std::nullopt;
  try {
    ConfigFile file = read_config_file(project_file_name, reporter);
    return describes_project(file) ? std::optional(std::move(file)) : std::nullopt;
  } catch (const InputError& error) {
    reporter.warn(fmt::format("{} is not used: {}", error.file(), error.cause()));
    return std::nullopt;
  }
}

}  // namespace

Invocation apply_config_or_project(std::optional<fs::path> config, const std::vector<Command>& commands,
                                   const Command& chosen, const GivenValues& typed, Reporter& reporter) {
  Invocation invocation{typed, typed};
  const std::vector<const Option*> left_out = arguments_left_out(chosen, typed);
  if (!config && !left_out.empty()) {
    if (!status_of(project_file_name))
      refuse_missing(*left_out.front(), chosen,
                     ", since there is no tilewright.toml here, which `tilewright init` writes");
    config = project_file_name;
  }
  const std::optional<ConfigFile> file = config                 ? read_config_file(*config, reporter)
                                         : chosen.takes_project ? project_here_if_any(reporter)
                                                                : std::nullopt;
  if (!file) return invocation;
  if (left_out.empty() && !describes_project(*file)) {
    apply_config(*file, commands, chosen, invocation.given, reporter);
    return invocation;
  }

  Project project = project_from(*file, commands);
  if (left_out.empty()) offer_work_folder(project, typed);
  apply_config(project, commands, chosen, invocation.given, reporter);
  fill_arguments(left_out, chosen, project, invocation.given);
  if (!left_out.empty()) invocation.project = std::move(project);
  return invocation;
}

}  // namespace tilewright

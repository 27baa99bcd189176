#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/config.hpp"
#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "core/text/users_text.hpp"

namespace tilewright {
namespace {

using Kind = Option::Kind;

const std::map<std::string, std::string>& group_summaries() {
  static const std::map<std::string, std::string> summaries{
      {"capture", "Plan, check or simulate a capture"},
      {"check", "Validate seams, a site, points or tracks"},
      {"export", "Write the viewer, overlays, archives, a mosaic or heights"},
      {"query", "Find points and places near a position"}};
  return summaries;
}

/// CLI11's own labels, such as TEXT and REQUIRED, say less than our placeholders.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(28);
    label("Positionals", "Arguments");
    label("SUBCOMMAND", "COMMAND");
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
};

class Parser {
 public:
  explicit Parser(const std::vector<Command>& commands)
      : commands_(commands),
        root_("Turns overlapping screenshots of a game world into a web map.", "tilewright") {
    root_.formatter(std::make_shared<HelpFormatter>());
    root_.set_help_flag("-h,--help", "Print this help");
    root_.add_flag("--version")->description("Print the version");
    root_.footer(
        "Example:\n  tilewright build shots site\n\n`tilewright COMMAND --help` describes a command.");
    for (const Command& command : commands) declare(command);
  }

  /// Null if help was asked for.
  const Command* parse(std::vector<std::string> arguments) {
    refuse_unknown_command(arguments);
    refuse_single_dash(arguments);
    std::ranges::reverse(arguments);
    try {
      root_.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      Console::answer(help());
      return nullptr;
    } catch (const CLI::ExtrasError&) {
      throw UsageError(fmt::format("{}. See `{} --help`.", describe_extras(), parsed_name()));
    } catch (const CLI::ArgumentMismatch& error) {
      const std::string_view what = error.what();
      throw UsageError(fmt::format("{}. See `{} --help`.",
                                   what.ends_with(" missing")
                                       ? fmt::format("{} needs a value", what.substr(0, what.find(':')))
                                       : std::string(what),
                                   parsed_name()));
    } catch (const CLI::ParseError& error) {
      throw UsageError(fmt::format("{}. See `{} --help`.", error.what(), parsed_name()));
    }
    if (chosen() == nullptr) throw CommandMissing(help());
    return chosen();
  }

  [[nodiscard]] GivenValues given() const {
    GivenValues values;
    for (const auto& [option, parsed] : options_) {
      if (parsed->count() == 0) continue;
      for (const std::string& value : parsed->results()) {
        if (is_long_option(value))
          throw UsageError(fmt::format("{} needs a value before {}", long_name(*option), value));
      }
      const bool many = option->kind == Kind::repeatable || option->kind == Kind::arguments;
      values[option] = many ? parsed->results() : std::vector{parsed->results().back()};
    }
    return values;
  }

 private:
  void declare(const Command& command) {
    const std::vector<std::string_view> words = split(command.name, ' ');
    CLI::App* parent = words.size() > 1 ? &group(std::string(words.front())) : &root_;
    parent->require_subcommand(0, 1);
    CLI::App* app = parent->add_subcommand(std::string(words.back()), command.summary)->group("Commands");
    app->footer("Example:\n  " + command.example);
    app->get_help_ptr()->group("General");
    apps_[app] = &command;
    for (const Option& option : command.options) options_[&option] = declare(*app, option);
  }

  CLI::App& group(const std::string& name) {
    const auto [entry, is_new] = groups_.try_emplace(name);
    if (is_new) entry->second = root_.add_subcommand(name, group_summaries().at(name))->group("Commands");
    const auto first = std::ranges::find_if(
        commands_, [&](const Command& command) { return command.name.starts_with(name); });
    entry->second->footer("Example:\n  " + first->example);
    return *entry->second;
  }

  static CLI::Option* declare(CLI::App& app, const Option& option) {
    if (option.kind == Kind::flag)
      return app.add_flag(option.names, option.help)->disable_flag_override()->group(option.group);
    const std::string help = option.help + (option.kind == Kind::repeatable ? "; repeatable" : "");
    CLI::Option* parsed =
        app.add_option(option.names, help)->type_name(option.placeholder)->group(option.group);
    if (option.kind == Kind::argument || option.kind == Kind::arguments) parsed->required();
    if (option.kind == Kind::arguments) parsed->expected(1, -1)->allow_extra_args();
    return parsed->take_all();
  }

  [[nodiscard]] const CLI::App* parsed_app() const {
    const CLI::App* app = &root_;
    while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
    return app;
  }

  [[nodiscard]] const Command* chosen() const {
    return apps_.contains(parsed_app()) ? apps_.at(parsed_app()) : nullptr;
  }

  [[nodiscard]] std::string parsed_name() const {
    std::string name = parsed_app()->get_name();
    for (const CLI::App* app = parsed_app()->get_parent(); app != nullptr; app = app->get_parent())
      name.insert(0, app->get_name() + ' ');
    return name;
  }

  [[nodiscard]] std::string help() const {
    const std::string name = parsed_name();
    return parsed_app()->help(parsed_app() == &root_ ? "" : name.substr(0, name.rfind(' ')));
  }

  void refuse_unknown_command(const std::vector<std::string>& arguments) const {
    if (arguments.empty() || arguments[0].starts_with('-')) return;
    std::string typed = arguments[0];
    if (groups_.contains(typed)) {
      if (arguments.size() == 1 || arguments[1].starts_with('-')) return;
      typed += ' ' + arguments[1];
    }
    std::vector<std::string> names;
    for (const Command& command : commands_) names.push_back(command.name);
    if (std::ranges::find(names, typed) != names.end()) return;
    throw UsageError(fmt::format("there is no command \"{}\"{}. See `tilewright --help`.", typed,
                                 suggestion(typed, names)));
  }

  [[nodiscard]] bool is_long_option(const std::string& word) const {
    return word.starts_with("--") &&
           std::ranges::any_of(options_, [&](const auto& entry) { return long_name(*entry.first) == word; });
  }

  /// CLI11 would read -quality as -q -uality.
  void refuse_single_dash(const std::vector<std::string>& arguments) const {
    for (const std::string& word : arguments) {
      if (is_long_option('-' + word))
        throw UsageError(fmt::format("there is no option {0} (did you mean -{0}?)", word));
    }
  }

  [[nodiscard]] std::string describe_extras() const {
    const std::vector<std::string> extras = root_.remaining(true);
    const auto unknown =
        std::ranges::find_if(extras, [](const std::string& word) { return word.starts_with("--"); });
    if (unknown == extras.end())
      return fmt::format("\"{}\" was not expected", extras.empty() ? "" : extras.front());
    std::vector<std::string> names;
    for (const Option& option : chosen() != nullptr ? chosen()->options : std::vector<Option>{})
      names.push_back(long_name(option));
    return fmt::format("there is no option {}{}", *unknown,
                       suggestion(unknown->substr(0, unknown->find('=')), names));
  }

  static std::string suggestion(const std::string& typed, const std::vector<std::string>& names) {
    const std::optional<std::string> closest = closest_word(typed, names);
    return closest ? fmt::format(" (did you mean {}?)", *closest) : "";
  }

  const std::vector<Command>& commands_;
  CLI::App root_;
  std::map<std::string, CLI::App*> groups_;
  std::map<const CLI::App*, const Command*> apps_;
  std::map<const Option*, CLI::Option*> options_;
};

/// Common options may come before the command's name too. This moves them behind it.
std::vector<std::string> with_command_first(std::vector<std::string> arguments,
                                            const std::vector<Option>& common) {
  auto name = arguments.begin();
  while (name != arguments.end() && name->starts_with('-')) {
    const bool takes_value = std::ranges::any_of(common, [&](const Option& option) {
      const std::vector<std::string_view> names = split(option.names, ',');
      return option.kind == Kind::value && std::ranges::find(names, *name) != names.end();
    });
    name += takes_value && name + 1 != arguments.end() ? 2 : 1;
  }
  if (name == arguments.end()) return arguments;
  const bool has_two_words = group_summaries().contains(*name) && name + 1 != arguments.end();
  std::rotate(arguments.begin(), name, name + (has_two_words ? 2 : 1));
  return arguments;
}

void set_encoding(const std::string& name) {
  if (!is_known_encoding(name))
    throw FormatError("the name of an encoding, such as windows-1251, iso-8859-2 or shift_jis");
  set_users_encoding(name);
}

}  // namespace

std::vector<Option> common_options(CommonOptions& common, std::optional<std::filesystem::path>& config) {
  return {
      {"-j,--jobs", "N", "Threads to use (one for each core)", store(common.jobs, read_integer, 1, 1024)},
      flag("--json", "Print the result as one JSON document", common.json),
      flag("-q,--quiet", "Print only answers, warnings and errors", common.quiet),
      {"--config", "FILE", "Read options from a TOML file, under their names here", store(config, read_path)},
      {"--encoding", "NAME", "Of your text files that have no byte order mark (UTF-8)", set_encoding}};
}

const Command* parse_command_line(int argc, char** argv, std::vector<Command>& commands,
                                  CommonOptions& common, Reporter& reporter) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  if (std::ranges::find(arguments, "--version") != arguments.end()) {
    Console::answer(std::string("tilewright " TILEWRIGHT_VERSION "\n"));
    return nullptr;
  }
  std::optional<std::filesystem::path> config;
  for (Command& command : commands) command.add("General", common_options(common, config));

  Parser parser(commands);
  const Command* chosen = parser.parse(with_command_first(arguments, common_options(common, config)));
  if (chosen == nullptr) return nullptr;
  GivenValues given = parser.given();
  for (const auto& [option, values] : given) {
    for (const std::string& value : values) set_option(*option, value);
  }
  if (config) apply_config(std::filesystem::path(*config), commands, *chosen, given, reporter);
  refuse_harmful_outputs(given);
  return chosen;
}

}  // namespace tilewright

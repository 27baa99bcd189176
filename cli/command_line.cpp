#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/options/values.hpp"
#include "cli/output.hpp"
#include "cli/project/project_file.hpp"
#include "cli/version.hpp"
#include "core/io/paths.hpp"
#include "core/text/users_text.hpp"

namespace tilewright {
namespace {

using Kind = Option::Kind;

constexpr std::size_t help_width = 100;
constexpr std::size_t help_name_width = 28;
constexpr const char* common_heading = "Common options";

/// The first words of the commands that have two, with their summaries.
const std::map<std::string, std::string>& families() {
  static const std::map<std::string, std::string> summaries{
      {"capture", "Plan, check or simulate the taking of screenshots"},
      {"check", "Look for faults in seams, a site, points or tracks"},
      {"export", "Write the viewer, overlays, archives, a mosaic or heights"},
      {"query", "Find points and places near a position"}};
  return summaries;
}

/// Breaks a paragraph into lines, which CLI11 leaves to its caller.
std::string wrapped(std::string paragraph, std::size_t width) {
  std::ranges::replace(paragraph, '\n', ' ');
  for (std::size_t start = 0; paragraph.size() - start > width;) {
    const std::size_t space = paragraph.rfind(' ', start + width);
    if (space == std::string::npos || space < start) break;
    paragraph[space] = '\n';
    start = space + 1;
  }
  return paragraph;
}

/// Shows our placeholders in place of CLI11's labels, such as TEXT and REQUIRED, which say less.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(help_name_width);
    label("Positionals", "Arguments");
    label("SUBCOMMAND", "COMMAND");
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
  std::string make_description(const CLI::App* /*app*/) const override { return ""; }
};

/// Windows' shells leave wildcards to the program. A pattern that matches nothing stays, and fails as a
/// missing file.
std::vector<std::string> with_wildcards_expanded(const Option& option,
                                                 const std::vector<std::string>& values) {
  if (option.binding.role != PathRole::input && option.binding.role != PathRole::site) return values;
  std::vector<std::string> expanded;
  for (const std::string& value : values) {
    const std::vector<std::filesystem::path> paths = value.find_first_of("*?") != std::string::npos
                                                         ? paths_matching(to_path(value))
                                                         : std::vector<std::filesystem::path>{};
    if (paths.empty()) expanded.push_back(value);
    for (const std::filesystem::path& path : paths) expanded.push_back(to_text(path));
  }
  if (expanded.size() > 1 && !option.binding.is_repeatable)
    throw UsageError(fmt::format("{} matches {} paths, but {} takes one", values.front(), expanded.size(),
                                 option.long_name()));
  return expanded;
}

/// Declares the commands to CLI11 and runs it. No other file includes CLI11, because it is slow to compile.
class Parser {
 public:
  explicit Parser(const std::vector<Command>& commands)
      : commands_(commands),
        root_("Turns overlapping screenshots of a game world into a web map.", "tilewright") {
    root_.allow_windows_style_options(false);  // A path may start with a slash.
    root_.formatter(std::make_shared<HelpFormatter>());
    root_.set_help_flag("-h,--help", "Print this help");
    root_.add_flag("--version")->description("Print the version");
    root_.footer(
        "Example:\n  tilewright build shots site\n\n`tilewright COMMAND --help` describes a command.");
    for (const Command& command : commands) declare(command);
  }

  /// Returns the chosen command, or null after printing the help.
  const Command* parse(const std::vector<std::string>& arguments) {
    refuse_unknown_command(arguments);
    refuse_single_dash(arguments);
    try {
      root_.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
      Console::answer(help());
      return nullptr;
    } catch (const CLI::ExtrasError&) {
      refuse(describe_extras());
    } catch (const CLI::ArgumentMismatch& error) {
      // CLI11 takes any next word as an option's value, so only the last word can lack one.
      const CLI::Option* last = parsed_app()->get_option_no_throw(arguments.back());
      refuse(last != nullptr && last->get_items_expected_min() > 0 ? last->get_name() + " needs a value"
                                                                   : error.what());
    } catch (const CLI::ParseError& error) {
      refuse(error.what());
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
          throw UsageError(fmt::format("{} needs a value before {}", option->long_name(), value));
      }
      values[option] =
          option->binding.is_repeatable ? parsed->results() : std::vector{parsed->results().back()};
      if (is_windows) values[option] = with_wildcards_expanded(*option, values[option]);
    }
    return values;
  }

 private:
  void declare(const Command& command) {
    const std::vector<std::string_view> words = split(command.name, ' ');
    CLI::App* parent = words.size() > 1 ? family(std::string(words.front()), command.example) : &root_;
    parent->require_subcommand(0, 1);
    CLI::App* app = parent->add_subcommand(std::string(words.back()), command.summary)->group("Commands");
    app->footer(fmt::format(
        "Example:\n  {}\n\n`man tilewright` has the full description, the --json result and the exit codes.",
        command.example));
    apps_[app] = &command;
    for (const Option& option : command.options) options_[&option] = declare(*app, option);
    // CLI11 lists groups in the order of their first options, so declaring --help again puts its group last.
    app->set_help_flag("-h,--help", "Print this help.")->group(common_heading);
  }

  /// Declares a family when its first command is declared, with that command's example.
  CLI::App* family(const std::string& name, const std::string& example) {
    CLI::App*& app = families_[name];
    if (app == nullptr)
      app = root_.add_subcommand(name, families().at(name))
                ->group("Commands")
                ->footer("Example:\n  " + example);
    return app;
  }

  static CLI::Option* declare(CLI::App& app, const Option& option) {
    const std::string help = wrapped(option.full_help(), help_width - help_name_width);
    if (option.kind == Kind::flag)
      return app.add_flag(option.names, help)->disable_flag_override()->group(option.group);
    CLI::Option* parsed =
        app.add_option(option.names, help)->type_name(option.placeholder)->group(option.group);
    // A required option with a name is checked later, because the config file may give it.
    if (option.kind == Kind::argument) parsed->required(option.binding.is_required);
    if (option.kind == Kind::argument && option.binding.is_repeatable)
      parsed->expected(1, -1)->allow_extra_args();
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
    const std::string about = chosen() != nullptr ? chosen()->description : parsed_app()->get_description();
    const std::string opening(trimmed(about.substr(0, about.find("\n\n"))));
    return wrapped(opening, help_width) + "\n\n" +
           parsed_app()->help(parsed_app() == &root_ ? "" : name.substr(0, name.rfind(' ')));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw UsageError(fmt::format("{}. See `{} --help`.", cause, parsed_name()));
  }

  void refuse_unknown_command(const std::vector<std::string>& arguments) const {
    if (arguments.empty() || arguments[0].starts_with('-')) return;
    std::string typed = arguments[0];
    if (families_.contains(typed)) {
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
           std::ranges::any_of(options_, [&](const auto& entry) { return entry.first->long_name() == word; });
  }

  /// Refuses a long option with one dash, because CLI11 would read -quality as -q -uality.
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
    for (const Option& option : chosen() != nullptr ? chosen()->options : Options{})
      names.push_back(option.long_name());
    return fmt::format("there is no option {}{}", *unknown,
                       suggestion(unknown->substr(0, unknown->find('=')), names));
  }

  static std::string suggestion(const std::string& typed, const std::vector<std::string>& names) {
    const std::optional<std::string> closest = closest_word(typed, names);
    return closest ? fmt::format(" (did you mean {}?)", *closest) : "";
  }

  const std::vector<Command>& commands_;
  CLI::App root_;
  std::map<std::string, CLI::App*> families_;
  std::map<const CLI::App*, const Command*> apps_;
  std::map<const Option*, CLI::Option*> options_;
};

/// Moves any common options that stand before the command's name behind it, where CLI11 expects them.
std::vector<std::string> with_command_first(std::vector<std::string> arguments, const Options& common) {
  auto name = arguments.begin();
  while (name != arguments.end() && name->starts_with('-')) {
    const bool takes_value = std::ranges::any_of(common, [&](const Option& option) {
      const std::vector<std::string_view> names = split(option.names, ',');
      return option.kind == Kind::value && std::ranges::find(names, *name) != names.end();
    });
    name += takes_value && name + 1 != arguments.end() ? 2 : 1;
  }
  if (name == arguments.end()) return arguments;
  const bool has_two_words = families().contains(*name) && name + 1 != arguments.end();
  std::rotate(arguments.begin(), name, name + (has_two_words ? 2 : 1));
  return arguments;
}

void set_encoding(const std::string& name) {
  if (!is_known_encoding(name))
    throw FormatError("the name of an encoding, such as windows-1251, iso-8859-2 or shift_jis");
  set_users_encoding(name);
}

void refuse_missing_options(const Command& command, const GivenValues& given) {
  for (const Option& option : command.options) {
    if (option.binding.is_required && !given.contains(&option))
      throw UsageError(option.long_name() + " is needed");
  }
}

}  // namespace

Options common_options(CommonOptions& common) {
  return group(
      common_heading,
      {{"-j,--jobs", "N", "The number of threads. The output is the same for any number",
        store(common.jobs, read_integer, 1, 1024).by_default("one for each core")},
       flag("--json", "Print the result as one JSON document", common.json),
       flag("-q,--quiet", "Print no progress and no summary. Answers, warnings and errors remain",
            common.quiet),
       {"--config", "FILE",
        "Read options from a TOML file, whose keys are the options' names without the leading "
        "dashes. It may be a project's",
        input(common.config)},
       {"--encoding", "NAME",
        "The encoding of your text files that have no byte order mark, such as `windows-1251`",
        Binding{set_encoding}.by_default("UTF-8, or Windows-1252 for a file that is not valid UTF-8")}});
}

const Command* parse_command_line(std::vector<std::string> arguments, std::vector<Command>& commands,
                                  CommonOptions& common, Reporter& reporter) {
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  if (std::ranges::find(arguments, "--version") != arguments.end()) {
    Console::answer(fmt::format("tilewright {}\n", version_with_commit()));
    return nullptr;
  }
  const Options shared = common_options(common);
  for (Command& command : commands)
    command.options.insert(command.options.end(), shared.begin(), shared.end());

  Parser parser(commands);
  const Command* chosen = parser.parse(with_command_first(arguments, shared));
  if (chosen == nullptr) return nullptr;
  const GivenValues typed = parser.given();
  for (const auto& [option, values] : typed) {
    for (const std::string& value : values) option->set(value);
  }
  Invocation invocation = apply_config_or_project(common.config, commands, *chosen, typed, reporter);
  refuse_harmful_outputs(invocation.given);
  refuse_missing_options(*chosen, invocation.given);
  if (chosen->invocation) *chosen->invocation = std::move(invocation);
  return chosen;
}

}  // namespace tilewright

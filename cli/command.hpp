#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/console.hpp"

// Commands describe themselves with these plain types. Only command_line.cpp includes CLI11, which is slow to
// compile.
namespace tilewright {

enum ExitCode {
  exit_done = 0,
  exit_bad_data = 1,
  exit_usage = 2,
  exit_faults_found = 3,
  exit_interrupted = 130
};

/// Stores one value. Throws FormatError with what was expected, such as "a number from 1 to 100".
using Setter = std::function<void(const std::string&)>;

struct Option {
  enum class Kind { value, repeatable, flag, argument, optional_argument, arguments };

  std::string names;  ///< "--quality", "-o,--output", or for an argument "SITE".
  std::string placeholder;
  std::string help;
  Setter set;
  Kind kind = Kind::value;
  std::string group = "Options";
};

inline Option flag(std::string names, std::string help, bool& target) {
  return {std::move(names), "", std::move(help), [&target](const std::string& /*text*/) { target = true; },
          Option::Kind::flag};
}

inline Option argument(std::string name, std::string help, Setter set,
                       Option::Kind kind = Option::Kind::argument) {
  return {std::move(name), "", std::move(help), std::move(set), kind};
}

struct Command {
  std::string name;  ///< "build", or with its group "export site".
  std::string summary;
  std::string example;
  std::vector<Option> options;
  /// Also keeps alive what the options store into.
  std::function<ExitCode(Console&)> run;

  void add(const std::string& group, std::vector<Option> more) {
    for (Option& option : more) {
      option.group = group;
      options.push_back(std::move(option));
    }
  }
};

}  // namespace tilewright

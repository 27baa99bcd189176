#pragma once

#include "cli/command.hpp"

namespace tilewright {

/// Those that every command takes.
std::vector<Option> common_options(CommonOptions& common, std::optional<std::filesystem::path>& config);

/// Sets the options of the command that the arguments name, and returns it. Returns null after printing the
/// help or the version. Throws UsageError.
const Command* parse_command_line(int argc, char** argv, std::vector<Command>& commands,
                                  CommonOptions& common);

}  // namespace tilewright

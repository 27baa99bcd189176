#pragma once

#include "cli/command.hpp"

namespace tilewright {

/// Sets each option of `chosen` that the config file has and `given` lacks, and adds it to `given`. An entry
/// in a section overrides one at the top. Entries for other commands are skipped, so that one file serves
/// all commands. An entry that no command knows is a UsageError.
void apply_config(const std::filesystem::path& path, const std::vector<Command>& commands,
                  const Command& chosen, GivenValues& given, Reporter& reporter);

}  // namespace tilewright

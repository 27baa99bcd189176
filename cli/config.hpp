#pragma once

#include <map>

#include "cli/command.hpp"

namespace tilewright {

/// The texts given for each option of a command.
using GivenValues = std::map<const Option*, std::vector<std::string>>;

/// Sets the options of `chosen` that a config file names and `given` lacks, and adds them to it. A section's
/// entry beats one at the top. Entries for other commands are passed over, also where they mean another
/// option of the same name. One that no command knows is a UsageError.
void apply_config(const std::filesystem::path& path, const std::vector<Command>& commands,
                  const Command& chosen, GivenValues& given, Reporter& reporter);

/// The last of an option's names: "--output" of "-o,--output".
std::string long_name(const Option& option);

/// Calls the option's setter. Throws UsageError, which starts with `context`, for a bad value.
void set_option(const Option& option, const std::string& text, const std::string& context = "");

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/reporter.hpp"

namespace tilewright {

struct ConfigEntry {
  std::string section;  ///< A command's name, such as "export site"; empty at the top of the file.
  std::string name;     ///< An option's name without its leading dashes.
  std::vector<std::string> values;
  std::size_t line = 0;
};

/// Reads a TOML file. A list of numbers becomes one value, joined by commas. Throws InputError.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path, Reporter& reporter);

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/reporter.hpp"

namespace tilewright {

struct ConfigEntry {
  std::string section;  ///< A command's name, such as "export site"; empty at the top of the file.
  std::string name;     ///< A flag's name without its dashes.
  std::vector<std::string> values;
  std::size_t line = 0;
};

/// Reads a TOML file. A list of numbers becomes one value with commas between. Throws InputError.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path, Reporter& reporter);

}  // namespace tilewright

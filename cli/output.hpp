#pragma once

#include <optional>

#include "cli/options/values.hpp"

// The files that options such as -o name, and the check that writing them destroys no input.
namespace tilewright {

/// Reads the name of a file to write. A link resolves to its target, so that writing keeps the link.
std::filesystem::path read_output(const std::string& text);

template <typename Path>
Binding file_output(Path& target) {
  return store(target, read_output).as(PathRole::output);
}
/// Binds an output file for which "-" means standard output.
Binding text_output(std::optional<std::filesystem::path>& target);
/// Binds a PNG to draw. A screenshot's name is refused, because the next build would take the file for one.
Binding chart_output(std::optional<std::filesystem::path>& target);

/// Throws UsageError if an output is a file that another option or argument names, and Error if it is a
/// screenshot or belongs to a work folder.
void refuse_harmful_outputs(const GivenValues& values);

/// Writes an export to `output` and returns true. Without a file, prints the export and returns false.
bool write_or_print(const std::string& content, const std::optional<std::filesystem::path>& output);

}  // namespace tilewright

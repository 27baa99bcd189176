#pragma once

#include <optional>

#include "cli/config.hpp"

namespace tilewright {

// The file that -o names.

/// For an option that must name a file. A link stands for its target, so that writing does not replace the
/// link.
std::filesystem::path read_output(const std::string& text);
/// The same, where "-" is standard output.
std::filesystem::path read_text_output(const std::string& text);
/// For a picture that we draw, which must not replace a screenshot or pass for one.
std::filesystem::path read_png_output(const std::string& text);

/// Throws UsageError if an output is a file that another option or argument names, and Error if it is a
/// screenshot or belongs to a work folder.
void refuse_harmful_outputs(const GivenValues& values);

/// Writes an export. Without a file it prints it, and returns false.
bool deliver(const std::string& content, const std::optional<std::filesystem::path>& output);

}  // namespace tilewright

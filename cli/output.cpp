#include "cli/output.hpp"

#include <algorithm>

#include "cli/values.hpp"
#include "core/file_writer.hpp"
#include "core/screenshot_name.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

bool names_file(const Option& option) {
  return !option.names.starts_with('-') ||
         std::ranges::any_of(std::array{"FILE", "HEIGHTS", "PICTURE"},
                             [&](const char* word) { return option.placeholder.ends_with(word); });
}

}  // namespace

fs::path read_output(const std::string& text) {
  if (text == "-") throw FormatError("the name of a file");
  const fs::path path = read_path(text);
  return fs::is_symlink(path) && fs::is_regular_file(path) ? fs::canonical(path) : path;
}

fs::path read_text_output(const std::string& text) {
  return is_standard_output(to_path(text)) ? to_path(text) : read_output(text);
}

fs::path read_png_output(const std::string& text) {
  fs::path path = read_output(text);
  if (!lower_case(text).ends_with(".png") || parse_screenshot_name(to_text(path.filename()))) {
    throw FormatError("a name that ends in .png and is not a screenshot's");
  }
  return path;
}

void refuse_to_replace_input(const GivenValues& values) {
  const auto output =
      std::ranges::find_if(values, [](const auto& entry) { return long_name(*entry.first) == "--output"; });
  if (output == values.end() || !fs::is_regular_file(to_path(output->second.back()))) return;
  for (const auto& [option, texts] : values) {
    if (option == output->first || !names_file(*option)) continue;
    for (const std::string& text : texts) {
      std::error_code missing;
      if (fs::equivalent(to_path(text), to_path(output->second.back()), missing))
        throw UsageError(text + " is an input; give -o another name");
    }
  }
}

bool deliver(const std::string& content, const std::optional<fs::path>& output) {
  if (!output || is_standard_output(*output)) {
    Console::answer(content);
    return false;
  }
  write_file(*output, bytes_of(content));
  return true;
}

}  // namespace tilewright

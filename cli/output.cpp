#include "cli/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/options/values.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/shots/camera_log.hpp"
#include "core/shots/screenshot_name.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

bool is_output(const Option& option) {
  const std::string name = long_name(option);
  return name == "--output" || name == "--picture" || name == "--depfile";
}

bool names_input(const Option& option) {
  return !is_output(option) &&
         (!option.names.starts_with('-') ||
          std::ranges::any_of(std::array{"FILE", "HEIGHTS", "PICTURE"},
                              [&](const char* word) { return option.placeholder.ends_with(word); }));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::string bare_extension(const fs::path& path) {
  const std::string extension = lower_case(to_text(path.extension()));
  return extension.empty() ? "" : extension.substr(1);
}

/// Every scheme of names gives a picture's place by two numbers.
bool has_two_numbers(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  return name.find_first_of(digits, name.find_first_not_of(digits, name.find_first_of(digits))) !=
         std::string_view::npos;
}

bool draws_picture(const Option& option) { return option.help.find(".png") != std::string::npos; }

/// The folder is searched, since its pictures may be links to files elsewhere. A heat map that lies among
/// them may be drawn again.
bool is_source_in(const fs::path& folder, const fs::path& output, bool is_drawing) {
  if (is_same_file(folder / camera_log_name, output)) return true;
  if (!is_picture_extension(bare_extension(output))) return false;
  bool found = false;
  for_each_file(folder, [&](const std::string& name) {
    found = found || ((!is_drawing || has_two_numbers(name)) && is_same_file(folder / to_path(name), output));
  });
  return found;
}

/// A mosaic may have a screenshot's name too, but it has a world file: a.pgw for a.png.
bool is_screenshot_by_name(const fs::path& file) {
  const std::string extension = bare_extension(file);
  return parse_screenshot_name(to_text(file.filename())) && !extension.empty() &&
         !fs::exists(fs::path(file).replace_extension(std::string{extension.front(), extension.back(), 'w'}));
}

bool is_work_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "work.json", unreadable) ||
         (fs::is_directory(folder / "masters", unreadable) && fs::exists(folder / "journal", unreadable));
}

/// Exports may lie at the top of a work folder, and be written again.
bool belongs_to_work_folder(const fs::path& output) {
  std::error_code unreadable;
  const fs::path file = fs::weakly_canonical(fs::absolute(output), unreadable);
  const std::string extension = bare_extension(file);
  const bool is_export = is_picture_extension(extension) || extension == "asc" || extension == "csv" ||
                         extension == "geojson" || extension.ends_with("tiles");
  for (fs::path inner = file; inner.has_relative_path(); inner = inner.parent_path()) {
    if (!is_work_folder(inner.parent_path())) continue;
    if (inner.filename() == "masters" || (fs::exists(file) && (inner != file || !is_export))) return true;
  }
  return false;
}

void refuse_harmful_output(const fs::path& output, const Option& writer, const GivenValues& values) {
  const std::string option_name(split(writer.names, ',').front());
  const std::string remedy = "Give " + option_name + " another name";
  if (belongs_to_work_folder(output)) throw Error(output, "is part of a work folder", remedy);
  if (!fs::is_regular_file(output)) return;
  for (const auto& [option, texts] : values) {
    if (!names_input(*option)) continue;
    for (const std::string& text : texts) {
      const fs::path input = to_path(text);
      if (is_same_file(input, output))
        throw UsageError(fmt::format("{} is an input; give {} another name", text, option_name));
      // A site knows its own files, and the commands that read one ask it.
      if (option->names != "SITE" && fs::is_directory(input) &&
          is_source_in(input, output, draws_picture(writer)))
        throw Error(output, "is a screenshot or another input in the folder " + text + ", and would be lost",
                    remedy);
    }
  }
  if (is_screenshot_by_name(fs::canonical(output)))
    throw Error(output, "looks like a screenshot, and would be lost", remedy);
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

void refuse_harmful_outputs(const GivenValues& values) {
  for (const auto& [option, texts] : values) {
    if (!is_output(*option) || is_standard_output(to_path(texts.back()))) continue;
    refuse_harmful_output(to_path(texts.back()), *option, values);
  }
}

bool deliver(const std::string& content, const std::optional<fs::path>& output) {
  if (!output || is_standard_output(*output)) {
    Console::data(content);
    return false;
  }
  write_file(*output, bytes_of(content));
  return true;
}

}  // namespace tilewright

#include "cli/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/image/formats/picture_type.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"
#include "core/shots/camera_log.hpp"
#include "core/shots/screenshot_name.hpp"
#include "pipeline/folders/work_folder.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

std::string bare_extension(const fs::path& path) {
  const std::string extension = lower_case(to_text(path.extension()));
  return extension.empty() ? "" : extension.substr(1);
}

/// Whether a picture could be a source: every naming scheme gives a picture's position as two numbers.
bool has_two_numbers(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  return name.find_first_of(digits, name.find_first_not_of(digits, name.find_first_of(digits))) !=
         std::string_view::npos;
}

/// Whether `output` is one of the inputs in `folder`. Every file is compared, because a picture may be a link
/// to a file elsewhere. A chart may replace a picture that cannot be a source, such as an earlier chart.
bool is_source_in(const fs::path& folder, const fs::path& output, bool is_chart) {
  if (is_same_file(folder / camera_log_name, output)) return true;
  if (!is_picture_extension(bare_extension(output))) return false;
  bool found = false;
  for_each_file(folder, [&](const std::string& name) {
    found = found || ((!is_chart || has_two_numbers(name)) && is_same_file(folder / to_path(name), output));
  });
  return found;
}

/// A mosaic may be named like a screenshot, so its world file (a.pgw for a.png) tells the two apart.
bool is_screenshot_by_name(const fs::path& file) {
  const std::string extension = bare_extension(file);
  return parse_screenshot_name(to_text(file.filename())) && !extension.empty() &&
         !is_present(fs::path(file).replace_extension(std::string{extension.front(), extension.back(), 'w'}));
}

bool is_work_folder(const fs::path& folder) {
  return status_of(folder / WorkFolder::state_name) ||
         (status_of(folder / "journal") && is_folder(folder / "masters"));
}

/// Whether writing `output` would damage a work folder. An export at the folder's top may be replaced.
bool belongs_to_work_folder(const fs::path& output) {
  const fs::path file = real_path(output);
  const std::string extension = bare_extension(file);
  const bool is_export = is_picture_extension(extension) || extension == "asc" || extension == "csv" ||
                         extension == "geojson" || extension.ends_with("tiles");
  for (fs::path inner = file; inner.has_relative_path(); inner = inner.parent_path()) {
    if (!is_work_folder(inner.parent_path())) continue;
    if (inner.filename() == "masters" || (is_present(file) && (inner != file || !is_export))) return true;
  }
  return false;
}

void refuse_harmful_output(const fs::path& output, const Option& writer, const GivenValues& values) {
  const std::string option_name(split(writer.names, ',').front());
  const std::string remedy = "Give " + option_name + " another name";
  if (belongs_to_work_folder(output)) throw Error(output, "is part of a work folder", remedy);
  if (!is_file(output)) return;
  for (const auto& [option, texts] : values) {
    const PathRole role = option->binding.role;
    if (role != PathRole::input && role != PathRole::site) continue;
    for (const std::string& text : texts) {
      const fs::path input = to_path(text);
      if (is_same_file(input, output))
        throw UsageError(fmt::format("{} is an input; give {} another name", text, option_name));
      if (role == PathRole::input && is_folder(input) &&
          is_source_in(input, output, writer.binding.role == PathRole::chart))
        throw Error(output, "is a screenshot or another input in the folder " + text + ", and would be lost",
                    remedy);
    }
  }
  if (is_screenshot_by_name(real_path(output)))
    throw Error(output, "looks like a screenshot, and would be lost", remedy);
}

}  // namespace

fs::path read_output(const std::string& text) {
  if (text == "-") throw FormatError("the name of a file");
  const fs::path path = read_path(text);
  return is_link(path) && is_file(path) ? real_path(path) : path;
}

Binding text_output(std::optional<fs::path>& target) {
  const auto read = [](const std::string& text) {
    return is_standard_output(to_path(text)) ? to_path(text) : read_output(text);
  };
  return store(target, read).as(PathRole::output);
}

Binding chart_output(std::optional<fs::path>& target) {
  const auto read = [](const std::string& text) {
    fs::path path = read_output(text);
    if (!lower_case(text).ends_with(".png") || parse_screenshot_name(to_text(path.filename())))
      throw FormatError("a name that ends in .png and is not a screenshot's");
    return path;
  };
  return store(target, read).as(PathRole::chart);
}

void refuse_harmful_outputs(const GivenValues& values) {
  for (const auto& [option, texts] : values) {
    const PathRole role = option->binding.role;
    if (role != PathRole::output && role != PathRole::chart) continue;
    if (!is_standard_output(to_path(texts.back())))
      refuse_harmful_output(to_path(texts.back()), *option, values);
  }
}

bool write_or_print(const std::string& content, const std::optional<fs::path>& output) {
  if (!output || is_standard_output(*output)) {
    Console::data(content);
    return false;
  }
  write_file(*output, bytes_of(content));
  return true;
}

}  // namespace tilewright

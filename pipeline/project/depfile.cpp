#include "pipeline/project/depfile.hpp"

#include <fmt/core.h>

#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// A path as one word of a rule. Make has no escape that ninja shares for some letters, so each of those
/// becomes the wildcard ?. Make then finds the file, and ninja takes it for missing and always builds.
std::string word_for_rule(const std::filesystem::path& path) {
  std::string text = to_text(path);
  // Make takes "a (1)" for a member of an archive, even if a wildcard finds it.
  if (text.ends_with(')') && text.find('(') != std::string::npos) text += is_folder(path) ? "/." : "?";
  const std::size_t drive = path.root_name().native().size();
  // These would be taken for a home folder, a special target and a directive.
  const bool needs_folder =
      text.starts_with('~') ||
      (text != "." && text != ".." && path == path.filename() &&
       (text.starts_with('.') || text == "define" || text == "include" || text == "export"));
  std::string word = needs_folder ? "./" : "";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    const bool is_special_at_end = i + 1 == text.size() && (letter == '&' || letter == ' ');
    if (static_cast<unsigned char>(letter) < ' ' || is_special_at_end ||
        std::string_view("%=;|*[\\").find(letter) != std::string_view::npos) {
      word += '?';
      continue;
    }
    if (letter == '$') word += '$';
    if (letter == ' ' || letter == '#' || (letter == ':' && i >= drive)) word += '\\';
    word += letter;
  }
  return word;
}

}  // namespace

void write_depfile(const DepfileOptions& options, const std::filesystem::path& manifest, PathSet inputs,
                   bool is_complete, Reporter& reporter) {
  const std::filesystem::path& file = options.file.value();
  const std::filesystem::path target = options.target.value_or(manifest.lexically_normal());
  inputs.erase(file.lexically_normal());
  inputs.erase(target.lexically_normal());
  std::string rule = word_for_rule(target) + ':';
  std::string empty_rules;
  bool has_noted = false;
  for (const std::filesystem::path& input : inputs) {
    const std::string word = word_for_rule(input);
    rule += " \\\n  " + word;
    empty_rules += word + ":\n";
    if (word.find('?') != std::string::npos && !std::exchange(has_noted, true))
      reporter.note(fmt::format("{} cannot name {} plainly, so ninja will build every time{}", to_text(file),
                                excerpt(to_text(input)), word.ends_with(")?") ? ", and so will make" : ""));
  }
  update_file(file, bytes_of(rule + "\n\n" + empty_rules));

  if (is_complete && !options.target && is_any_newer(inputs, date_of(manifest).value()))
    write_file(manifest, read_file(manifest, limits::text_file_bytes));
}

}  // namespace tilewright

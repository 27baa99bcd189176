#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilewright {

// The files that we exchange with the editor's script, which can only read a line and split it.

/// Views into a text. What reads a word throws a FormatError that names the line.
struct WordLine {
  std::size_t line = 0;
  std::vector<std::string_view> words;

  [[nodiscard]] std::string_view word(std::size_t i) const;
  [[nodiscard]] double number(std::size_t i, double least, double most) const;
  [[nodiscard]] int integer(std::size_t i, int least, int most) const;
  [[noreturn]] void fail(const std::string& what) const;
};

/// Those that are not empty.
std::vector<WordLine> word_lines(std::string_view text);

/// `header` is a format's name and version. The Error is no InputError: nothing may go on after it.
void refuse_newer_version(const std::filesystem::path& path, const WordLine& header, int known_version);

}  // namespace tilewright

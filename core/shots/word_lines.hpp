#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilewright {

// Reads the files that we exchange with the editor's script, which can only read a line and split it.

/// One line, as views into its text. A missing or bad word throws a FormatError that names the line.
struct WordLine {
  std::size_t line = 0;
  std::vector<std::string_view> words;

  [[nodiscard]] std::string_view word(std::size_t i) const;
  [[nodiscard]] double number(std::size_t i, double least, double most) const;
  [[nodiscard]] int integer(std::size_t i, int least, int most) const;
  [[noreturn]] void fail(const std::string& what) const;
};

/// Splits a text into lines of words, and drops the empty lines.
std::vector<WordLine> word_lines(std::string_view text);

/// Throws Error if the version in `header`, after the format's name, is newer than `known_version`.
void refuse_newer_version(const std::filesystem::path& path, const WordLine& header, int known_version);

}  // namespace tilewright

#include "core/text/text_file.hpp"

// Turns a file into text, for text_file.hpp and users_text.hpp.

#include <fmt/core.h>

#include <array>

#include "core/io/file_reader.hpp"
#include "core/io/gzip.hpp"
#include "core/text/text.hpp"
#include "core/text/users_text.hpp"

namespace tilewright {
namespace {

std::optional<std::string>& users_encoding() {
  static std::optional<std::string> name;
  return name;
}

/// Names workbooks and archives. Their bytes would pass as Windows-1252, and a parser's complaint would hide
/// the cause.
void refuse_other_archives(const std::filesystem::path& path, std::string_view content) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kinds{
      {{"PK\3\4", "a workbook or a ZIP archive"},
       {"\xD0\xCF\x11\xE0", "an Excel 97 workbook"},
       {"7z\xBC\xAF", "a 7-Zip archive"},
       {"\xFD\x37zXZ", "packed with xz"},
       {"BZh91AY", "packed with bzip2"},
       {"\x28\xB5\x2F\xFD", "packed with zstd"}}};
  for (const auto& [signature, kind] : kinds) {
    if (!content.starts_with(signature)) continue;
    throw InputError(path, fmt::format("it is {}, and only plain or gzipped text is read", kind),
                     "Unpack it, or save the sheet as CSV");
  }
}

Bytes unpacked_content(const std::filesystem::path& path, std::uint64_t most_bytes) {
  Bytes content = read_file(path, most_bytes);
  try {
    if (is_gzip(content)) content = unpack_gzip(content, most_bytes);
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), "Check that it is the right file, and unpack it with gzip");
  }
  refuse_other_archives(path, text_of(content));
  return content;
}

std::string decode_and_warn(const std::filesystem::path& path, ByteView content,
                            const std::optional<std::string>& encoding, Reporter& reporter) {
  try {
    DecodedText decoded = decode_text(content, encoding);
    if (decoded.assumes_windows_1252) {
      reporter.warn(to_text(path) +
                    ": it is not UTF-8, so it is read as Windows-1252. If names look wrong, give its "
                    "--encoding, such as windows-1251");
    }
    if (decoded.overrides_utf8) {
      reporter.warn(fmt::format(
          "{}: it is read as {}, but looks like UTF-8. If names look wrong, leave out --encoding, or save "
          "the file with a byte order mark",
          to_text(path), encoding.value_or("")));
    }
    return std::move(decoded.text);
  } catch (const FormatError& error) {
    throw InputError(path, error.what(),
                     "Check that it is the right file, and give its --encoding or save it as UTF-8");
  }
}

}  // namespace

std::string decode_text(ByteView bytes) { return decode_text(bytes, std::nullopt).text; }

std::string read_text_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
  try {
    return decode_text(unpacked_content(path, most_bytes));
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), "Check that it is the right file, and save it as UTF-8");
  }
}

void set_users_encoding(std::string name) { users_encoding() = std::move(name); }

std::string read_users_text(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter) {
  return decode_and_warn(path, unpacked_content(path, most_bytes), users_encoding(), reporter);
}

std::string read_users_utf8(const std::filesystem::path& path, std::uint64_t most_bytes, Reporter& reporter) {
  const Bytes content = unpacked_content(path, most_bytes);
  return decode_and_warn(path, content, is_utf8(text_of(content)) ? std::nullopt : users_encoding(),
                         reporter);
}

}  // namespace tilewright

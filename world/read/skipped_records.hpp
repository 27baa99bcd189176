#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/reporter.hpp"

namespace tilewright {

/// What looked like data in a file and was skipped. Records of one sort are counted, so that a thousand of
/// them make one warning.
class SkippedRecords {
 public:
  /// Counts skipped records. `what` describes them, such as "a row of totals".
  void add(std::size_t line, const std::string& what, std::size_t count = 1);

  [[nodiscard]] std::vector<std::string> messages() const;
  void warn(const std::filesystem::path& file, Reporter& reporter) const;
  /// Throws FormatError with `fault`, and with what was there instead.
  [[noreturn]] void fail(const std::string& fault) const;

 private:
  struct Entry {
    std::string what;
    std::size_t first_line;
    std::size_t count;
  };

  std::vector<Entry> entries_;
  std::size_t unlisted_ = 0;
};

}  // namespace tilewright

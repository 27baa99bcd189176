#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/digest.hpp"
#include "core/io/file_writer.hpp"

namespace tilewright {

/// Remembers results between runs: each slot holds one value, and the key of the inputs that gave it.
/// It only saves time. Losing any part of it changes no output, so damaged lines are skipped.
/// Any thread may call it.
class Journal {
 public:
  /// A journal that is never loaded from a file forgets everything when the run ends.
  Journal() = default;
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  void load(const std::filesystem::path& path);
  void load_text(std::string_view text);
  /// Lets `recall` look in another run's journal too. What it finds there is recorded here.
  void borrow(const std::filesystem::path& path);

  /// Makes later records go to the loaded file as well as to memory.
  void start_writing();
  /// Writes what is still buffered, and rewrites a file that is mostly outdated lines.
  void finish_writing();

  [[nodiscard]] std::optional<std::string> recall(Digest slot, Digest key);
  /// Stores `value`, which must be one line of text.
  void record(Digest slot, Digest key, std::string_view value);

 private:
  struct Entry {
    Digest key;
    std::string value;
  };

  static std::string line_for(Digest slot, const Entry& entry);
  void rewrite();

  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::unordered_map<std::uint64_t, std::string> borrowed_;  ///< By slot and key together.
  std::filesystem::path path_;
  std::optional<AppendedFile> file_;
  std::string unwritten_;
  std::size_t lines_ = 0;
  bool is_intact_ = false;
};

}  // namespace tilewright

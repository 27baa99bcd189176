#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/journal.hpp"

namespace tilewright {

/// Of map.json, the list of files and the tile layouts.
constexpr int site_format_version = 1;

/// Writes into a site, and keeps the site's own list of what was written. Only listed files are ever removed.
/// Names are paths from the site's folder. Any thread may call `holds` and `put`.
class SiteFiles {
 public:
  static constexpr std::string_view list_name = "tilewright-files.txt";

  /// Changes nothing.
  SiteFiles(std::filesystem::path folder, Journal& journal);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool is_listed(const std::string& name) const;
  [[nodiscard]] bool lists_nothing() const { return entries_.empty(); }

  /// Lists a file that an earlier run is known to have written.
  void adopt(std::string name) { entries_.try_emplace(std::move(name)); }

  /// Whether the file is there with this content. If so, it counts as put.
  bool holds(const std::string& name, Digest content);

  /// Leaves a file that has this content alone unless `force` is set. Returns whether it wrote.
  bool put(const std::string& name, ByteView content, bool force = false);

  /// Counts a file as put without writing it, for a dry run.
  void reserve(const std::string& name);

  /// The listed files under these folders that this run has not put.
  [[nodiscard]] std::vector<std::string> leftovers(const std::vector<std::string>& folders) const;
  void remove(const std::string& name);

  void write_list();

 private:
  struct Entry {
    std::optional<Digest> content;  ///< Unknown after a killed run.
    bool put = false;
  };

  void read_list();
  void read_pending();
  void announce(const std::string& name);

  std::filesystem::path folder_;
  Journal& journal_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> interrupted_;
  AppendedFile pending_;
};

}  // namespace tilewright

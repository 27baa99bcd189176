#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/io/journal.hpp"
#include "core/reporter.hpp"

// This folder knows what a site looks like on disk: the paths of its tiles (tile_layout.hpp) and the list of
// the files that we wrote. Start with SiteFiles, through which every change to a site goes.

namespace tilewright {

/// The version of map.json, of the list of files and of the tile layouts.
constexpr int site_format_version = 1;
constexpr std::string_view manifest_name = "map.json";

/// Writes into a site, and keeps the site's own list of what was written. Only listed files are ever removed.
/// Names are paths from the site's folder. `holds` and `put` are thread-safe.
/// A user's file is one that is not on the list, or a file of the page that was edited. Before one is
/// replaced or removed, it is copied to SITE.kept. That lies beside the site, so that the site stays equal to
/// a clean build.
///
/// A user's file is one that is not on the list, or a file of the page that was edited. Before one is
/// replaced or removed, it is copied to SITE.kept. That lies beside the site, which so stays equal to a clean
/// build.
class SiteFiles {
 public:
  static constexpr std::string_view list_name = "tilewright-files.txt";

  /// Reads the list and changes nothing. Shards that share the site each give their own name as `writer`.
  SiteFiles(std::filesystem::path folder, Journal& journal, std::string_view writer = {});

  /// Allows users' files to be replaced, with a warning to `reporter`. Until then, replacing one throws
  /// Error.
  void report_to(Reporter& reporter) { reporter_ = &reporter; }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool is_listed(const std::string& name) const;
  [[nodiscard]] bool lists_nothing() const { return entries_.empty(); }

  /// The files on the list under these folders, or all of them.
  [[nodiscard]] std::vector<std::string> listed(const std::vector<std::string>& folders = {}) const;
  /// The digest that the list has for a file.
  [[nodiscard]] std::optional<Digest> listed_content(const std::string& name) const;
  /// Whether an earlier run wrote files here without updating the list, as a killed run or a shard does.
  [[nodiscard]] bool is_unfinished() const { return !pending_lists_.empty(); }

  /// Lists a file that an earlier run is known to have written.
  void adopt(std::string name) { entries_.try_emplace(std::move(name)); }

  /// Whether the file is there with this content. If so, it counts as put.
  bool holds(const std::string& name, Digest content);

  /// Writes a file, unless it has this content already and `force` is not set. Returns whether it wrote.
  bool put(const std::string& name, ByteView content, bool force = false);

  /// Like `put`, for a file of any size: `write` fills it and returns its digest.
  void put_streamed(const std::string& name, const std::function<Digest(StagedFile&)>& write);
  /// Writes a file that is on no list. That is map.json, which is written after the list.
  void put_unlisted(const std::string& name, ByteView content, bool replaces_users_file);
  /// Writes a file as though an earlier run had left it.
  void restore(const std::string& name, ByteView content);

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
    std::vector<Digest> candidates;  ///< What a killed run may have left in a file of the page.
  };

  void read_list();
  void read_pending(const std::filesystem::path& list);
  [[nodiscard]] bool is_users_file(const std::string& name);
  void keep_if_users(const std::string& name, std::optional<Digest> replacement);
  void keep_copy(const std::string& name, std::string_view cause, std::string_view fate);
  void note_pending(const std::string& name, std::optional<Digest> content);
  void note_written(const std::string& name, Digest content);

  std::filesystem::path folder_;
  Journal& journal_;
  Reporter* reporter_ = nullptr;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::vector<std::string> interrupted_;
  std::vector<std::filesystem::path> pending_lists_;
  std::filesystem::path own_pending_list_;
  AppendedFile pending_;
};

}  // namespace tilewright

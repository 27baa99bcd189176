#include "core/screenshot_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

using Kind = ScreenshotName::Kind;

constexpr std::string_view deleted_crop = "crop\n";
constexpr std::string_view deleted_whole = "screenshot\n";

struct NamedFile {
  CameraPosition position;
  Kind kind;
  std::string path;
  friend auto operator<=>(const NamedFile&, const NamedFile&) = default;
};

using FilesByPrefix = std::map<std::string, std::vector<NamedFile>>;

FilesByPrefix list_by_prefix(const std::filesystem::path& folder) {
  FilesByPrefix files;
  for_each_file(folder, [&](const std::string& path) {
    if (const auto name = parse_screenshot_name(std::string_view(path).substr(path.rfind('/') + 1))) {
      files[name->prefix].push_back({name->position, name->kind, path});
    }
  });
  return files;
}

std::string choose_prefix(const ScreenshotFolder& scan, const FilesByPrefix& files,
                          const std::optional<std::string>& wanted, Reporter& reporter) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [prefix, named] : files) counts[prefix] = named.size();
  if (wanted && !files.contains(*wanted)) {
    throw Error(
        scan.folder, fmt::format("holds no screenshot with the prefix \"{}\"", *wanted),
        fmt::format("The commonest prefix there is \"{}\"; give that to --prefix", commonest(counts)));
  }
  std::string chosen = wanted.value_or(commonest(counts));
  counts.erase(chosen);
  if (wanted) counts.erase(chosen + std::string(trial_suffix));
  std::size_t named = 0;
  for (const auto& [prefix, count] : counts) {
    if (++named > 5) {
      reporter.warn(fmt::format("passed over the files of {} more prefixes", counts.size() - 5));
      break;
    }
    reporter.warn(fmt::format("passed over {} with the prefix \"{}\" and used \"{}\"; --prefix chooses",
                              counted(count, "file"), prefix, chosen));
  }
  return chosen;
}

/// `file` arrives in order of preference: whole screenshots, crops, then markers, each by path.
void add(ScreenshotFolder& scan, NamedFile file, std::vector<std::string>& rivals) {
  Screenshot& shot = scan.shots[file.position];
  const bool is_crop = file.kind == Kind::crop;
  if (file.kind == Kind::done) {
    shot.marker = std::move(file.path);
    // A whole screenshot still beats its crop once it has become a master.
    if (shot.is_crop &&
        text_of(read_file_start(scan.folder / to_path(shot.marker), deleted_crop.size())) != deleted_crop) {
      shot = {.file = {}, .marker = shot.marker};
    }
  } else if (shot.file.empty()) {
    shot.file = std::move(file.path);
    shot.is_crop = is_crop;
  } else if (shot.is_crop == is_crop) {
    shot.has_rival = true;
    rivals.push_back(fmt::format("{} was used and not {}", shot.file, file.path));
  }
}

}  // namespace

ScreenshotFolder scan_screenshots(const std::filesystem::path& folder,
                                  const std::optional<std::string>& prefix, Reporter& reporter) {
  ScreenshotFolder scan{folder, {}, {}};
  FilesByPrefix files = list_by_prefix(folder);
  if (files.empty()) return scan;
  scan.prefix = choose_prefix(scan, files, prefix, reporter);

  std::vector<NamedFile>& chosen = files[scan.prefix];
  std::sort(chosen.begin(), chosen.end());
  std::vector<std::string> rivals;
  for (NamedFile& file : chosen) add(scan, std::move(file), rivals);
  if (!rivals.empty()) {
    reporter.warn(
        fmt::format("passed over {} for a position that has another: {}{}. Remove the unwanted ones",
                    counted(rivals.size(), "file"), rivals.front(), rivals.size() > 1 ? ", and so on" : ""));
  }
  return scan;
}

std::set<CameraPosition> marked_positions(const std::filesystem::path& folder) {
  std::set<CameraPosition> positions;
  for (const auto& [prefix, files] :
       std::filesystem::is_directory(folder) ? list_by_prefix(folder) : FilesByPrefix{}) {
    for (const NamedFile& file : files) {
      if (file.kind == Kind::done) positions.insert(file.position);
    }
  }
  return positions;
}

std::string marker_text(const Screenshot& deleted, std::string_view fingerprint, PixelSize frame) {
  return fmt::format("{}{}\n{}\n", deleted.is_crop ? deleted_crop : deleted_whole, fingerprint,
                     to_text(frame));
}

MarkerNote note_in_marker(const std::filesystem::path& marker) {
  const Bytes start = read_file_start(marker, 1024);
  std::vector<std::string_view> lines = split(text_of(start), '\n');
  lines.resize(3);
  MarkerNote note{std::string(trimmed(lines[1]))};
  if (const std::vector<std::string_view> sides = split(trimmed(lines[2]), 'x'); sides.size() == 2) {
    const auto side = [&](std::size_t i) {
      return static_cast<int>(
          std::clamp<std::int64_t>(parse_integer(sides[i]).value_or(0), 0, limits::picture_side));
    };
    if (side(0) > 0 && side(1) > 0) note.frame = {side(0), side(1)};
  }
  return note;
}

}  // namespace tilewright

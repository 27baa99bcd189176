#include "core/shots/screenshot_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "core/image/formats/picture_type.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

using Kind = ScreenshotName::Kind;

constexpr std::string_view deleted_crop = "crop\n";
constexpr std::string_view deleted_whole = "screenshot\n";

struct NamedFile {
  NamedPosition position;
  Kind kind;
  std::string path;

  friend auto operator<=>(const NamedFile&, const NamedFile&) = default;
};

using FilesByPrefix = std::map<std::string, std::vector<NamedFile>>;

/// What a folder holds, by path.
struct Listing {
  FilesByPrefix prefixed;
  std::vector<std::string> pictures;  ///< Every picture, however it is named.
  std::vector<std::string> textures;  ///< The games' .paa files.
};

/// Drops the tiles of a site or a work folder inside the source, and the simulator's true map.
void drop_own_output(std::vector<std::string>& pictures, const std::set<std::string>& own) {
  std::erase_if(pictures, [&](const std::string& path) {
    return std::ranges::any_of(own, [&](const std::string& start) { return path.starts_with(start); });
  });
}

Listing listing_of(const std::filesystem::path& folder) {
  Listing listing;
  std::set<std::string> own;
  for_each_file(folder, [&](const std::string& path) {
    const std::string inside = path.substr(0, path.rfind('/') + 1);
    const std::string name = path.substr(inside.size());
    const std::string extension = lower_case(name.substr(name.rfind('.') + 1));
    if (name.starts_with("._")) return;
    if (const auto parsed = parse_screenshot_name(name))
      listing.prefixed[parsed->prefix].push_back({parsed->position, parsed->kind, path});
    if (extension != name && is_picture_extension(extension)) listing.pictures.push_back(path);
    if (extension == "paa") listing.textures.push_back(path);
    if (name == "work.json") own.insert({inside + "masters/", inside + "held/"});
    if (name.starts_with("tilewright-") && name.ends_with(".txt"))
      own.insert({inside + "tiles/", inside + "LODS/"});
    if (name == "truth.json")
      own.insert({inside + "true-map.png", inside + "true-kinds.png", inside + "true-surface.png"});
  });
  drop_own_output(listing.pictures, own);
  std::ranges::sort(listing.pictures);
  std::ranges::sort(listing.textures);
  return listing;
}

std::vector<NamedFile> files_named(const Naming& naming, const Listing& listing) {
  std::vector<NamedFile> files;
  for (const std::string& path : listing.pictures) {
    if (const std::optional<NamedPosition> position = naming.match(path))
      files.push_back({*position, Kind::whole, path});
  }
  return files;
}

Naming commonest_naming(const Listing& listing) {
  Naming best;
  std::size_t most = 0;
  for (const auto& [prefix, files] : listing.prefixed) most += files.size();
  if (2 * most >= listing.pictures.size()) return best;
  for (const Naming& naming : known_namings()) {
    const std::size_t count = files_named(naming, listing).size();
    if (count > most) std::tie(best, most) = std::tie(naming, count);
  }
  return best;
}

std::string choose_prefix(const std::filesystem::path& folder, const FilesByPrefix& files,
                          const std::optional<std::string>& wanted) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [prefix, named] : files) counts[prefix] = named.size();
  if (wanted && !files.contains(*wanted)) {
    throw Error(
        folder, fmt::format("holds no screenshot with the prefix \"{}\"", *wanted),
        fmt::format("The commonest prefix there is \"{}\"; give that to --prefix", commonest(counts)));
  }
  return wanted.value_or(commonest(counts));
}

/// Groups the files of other prefixes for a warning. A trial's files need none if the user gave the prefix.
std::vector<SkippedPictures> other_prefixes(const FilesByPrefix& files, const std::string& chosen,
                                            bool was_given) {
  constexpr std::size_t most_named = 5;
  std::vector<SkippedPictures> others;
  for (const auto& [prefix, named] : files) {
    if (prefix == chosen || (was_given && prefix == chosen + std::string(trial_suffix))) continue;
    if (others.size() <= most_named) {
      others.push_back({others.size() < most_named ? fmt::format("with the prefix \"{}\"", prefix)
                                                   : "with further prefixes",
                        fmt::format("\"{}\" was used, and --prefix chooses", chosen)});
    }
    for (const NamedFile& file : named) others.back().files.push_back(file.path);
  }
  return others;
}

SkippedPictures unnamed_pictures(const Listing& listing, const Naming& naming) {
  SkippedPictures unnamed{
      fmt::format("not named like {}", naming.pattern ? naming.pattern->text() : "<prefix>_<x>_<z>"),
      "--names takes another pattern"};
  std::ranges::copy_if(listing.pictures, std::back_inserter(unnamed.files), [&](const std::string& path) {
    return naming.pattern ? !naming.match(path) : !parse_screenshot_name(path.substr(path.rfind('/') + 1));
  });
  return unnamed;
}

/// The .paa textures that have no converted picture beside them.
SkippedPictures unconverted_textures(const Listing& listing) {
  std::set<std::string> stems;
  for (const std::string& path : listing.textures.empty() ? listing.textures : listing.pictures)
    stems.insert(lower_case(path.substr(0, path.rfind('.'))));
  SkippedPictures textures{
      "in the games' .paa format",
      "convert them to PNG with ImageToPAA or TexView 2, from Arma 3 Tools or DayZ Tools"};
  std::ranges::copy_if(listing.textures, std::back_inserter(textures.files), [&](const std::string& path) {
    return !stems.contains(lower_case(path.substr(0, path.rfind('.'))));
  });
  return textures;
}

/// Adds a file to `scan`. Files must come in order of preference: whole screenshots, crops, then tombstones.
void add(ScreenshotFolder& scan, NamedFile file, std::vector<std::string>& rivals) {
  Screenshot& shot = scan.shots[file.position];
  const bool is_crop = file.kind == Kind::crop;
  if (file.kind == Kind::tombstone) {
    shot.tombstone = std::move(file.path);
    // The master of a deleted whole screenshot is better than its crop, so the crop is ignored.
    if (shot.is_crop && text_of(read_file_start(scan.folder / to_path(shot.tombstone),
                                                deleted_crop.size())) != deleted_crop) {
      shot = {.file = {}, .tombstone = shot.tombstone};
    }
  } else if (shot.file.empty()) {
    shot.file = std::move(file.path);
    shot.is_crop = is_crop;
  } else if (shot.is_crop == is_crop) {
    shot.has_rival = true;
    rivals.push_back(std::move(file.path));
  }
}

}  // namespace

ScreenshotFolder scan_screenshots(const std::filesystem::path& folder,
                                  const std::optional<NamePattern>& names,
                                  const std::optional<std::string>& prefix) {
  const Listing listing = listing_of(folder);
  ScreenshotFolder scan{.folder = folder,
                        .naming = names    ? naming_for(*names)
                                  : prefix ? Naming{}
                                           : commonest_naming(listing)};
  std::vector<NamedFile> chosen;
  if (!scan.naming.is_prefixed()) {
    chosen = files_named(scan.naming, listing);
  } else if (!listing.prefixed.empty()) {
    scan.prefix = choose_prefix(folder, listing.prefixed, prefix);
    scan.skipped = other_prefixes(listing.prefixed, scan.prefix, prefix.has_value());
    chosen = listing.prefixed.at(scan.prefix);
  }

  std::sort(chosen.begin(), chosen.end());
  SkippedPictures rivals{"for a position that has another",
                         "remove the unwanted ones, or choose with --names"};
  for (NamedFile& file : chosen) add(scan, std::move(file), rivals.files);

  scan.skipped.insert(scan.skipped.end(),
                      {rivals, unnamed_pictures(listing, scan.naming), unconverted_textures(listing)});
  std::erase_if(scan.skipped, [](const SkippedPictures& group) { return group.files.empty(); });
  for (SkippedPictures& group : scan.skipped) std::ranges::sort(group.files);
  return scan;
}

bool has_whole_screenshot(const ScreenshotFolder& files) {
  return std::ranges::any_of(
      files.shots, [](const auto& entry) { return !entry.second.file.empty() && !entry.second.is_crop; });
}

std::map<NamedPosition, std::string> tombstones_in(const std::filesystem::path& folder) {
  std::map<NamedPosition, std::string> positions;
  const Listing listing = is_folder(folder) ? listing_of(folder) : Listing{};
  for (const auto& [prefix, files] : listing.prefixed) {
    for (const NamedFile& file : files) {
      if (file.kind == Kind::tombstone) positions.emplace(file.position, prefix);
    }
  }
  return positions;
}

std::string tombstone_text(const Screenshot& deleted, std::string_view fingerprint, PixelSize frame) {
  return fmt::format("{}{}\n{}\n", deleted.is_crop ? deleted_crop : deleted_whole, fingerprint,
                     to_text(frame));
}

TombstoneNote read_tombstone(const std::filesystem::path& tombstone) {
  constexpr std::size_t most_note_bytes = 1024;
  const Bytes start = read_file_start(tombstone, most_note_bytes);
  std::vector<std::string_view> lines = split(text_of(start), '\n');
  lines.resize(3);
  TombstoneNote note{std::string(trimmed(lines[1]))};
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

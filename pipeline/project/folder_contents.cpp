#include "pipeline/project/folder_contents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/image/png/png_chunks.hpp"
#include "core/io/file_reader.hpp"
#include "core/io/paths.hpp"
#include "core/site/site_files.hpp"
#include "core/text/text.hpp"
#include "pipeline/folders/work_folder.hpp"
#include "pipeline/source/found_tiles.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// How many folders down the survey looks.
constexpr int deepest_folder = 3;
/// A folder with more loose files than this is something else than a map's inputs.
constexpr std::size_t most_loose_files = 200;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_grey_of_16_bits(const fs::path& file) {
  try {
    const PngHeader header = read_png_header(read_file_start(file, 64));
    return header.bit_depth == 16 && header.colour_type == 0;
  } catch (const FormatError&) {
    return false;
  }
}

bool is_heights_file(const fs::path& file) {
  const std::string extension = plain_extension(file);
  if (is_one_of(extension, {"terr", "asc", "xyz", "r16"})) return true;
  const bool is_named_so = has_word(file, {"height", "heights", "heightmap", "dem", "dtm", "elevation"});
  return (is_named_so && is_one_of(extension, {"png", "tif", "tiff", "raw"})) ||
         (extension == "png" && is_grey_of_16_bits(file));
}

std::optional<FoundSource> source_in(const fs::path& folder, const fs::path& name) {
  using enum FoundSource::Kind;
  const auto tile_set = [&](const FoundTiles& found) {
    return FoundSource{{name, fmt::format("a {} with {} at its finest level", found.kind,
                                          counted(found.files.shots.size(), "tile"))},
                       tiles,
                       found.files.shots.size()};
  };
  if (const std::optional<FoundTiles> found = find_stored_tiles(folder, {})) return tile_set(*found);
  if (!is_folder(folder)) return std::nullopt;
  const ScreenshotFolder files = scan_screenshots(folder, std::nullopt, std::nullopt);
  if (const std::optional<FoundTiles> found = find_zoom_tree(files, {})) return tile_set(*found);
  if (files.shots.size() < 2) return std::nullopt;
  if (files.naming.is_cut_from_map)
    return FoundSource{{name, counted(files.shots.size(), "satellite tile")}, satellite, files.shots.size()};
  return FoundSource{{name, counted(files.shots.size(), "screenshot")},
                     screenshots,
                     files.shots.size(),
                     files.prefix,
                     files.naming.is_prefixed()};
}

class ContentsLister {
 public:
  explicit ContentsLister(fs::path top) : top_(std::move(top)) {}

  FolderContents list() {
    add_folder(".", 0);
    return std::move(contents_);
  }

 private:
  void pass_over(const fs::path& name, std::string reason) {
    contents_.passed_over.push_back({name, std::move(reason)});
  }

  /// Whether the folder's own entries are those of a grid or a tree of pictures, and not folders that hold
  /// one.
  static bool looks_like_source(const std::vector<fs::path>& files, const std::vector<fs::path>& folders) {
    const auto is_number = [](const fs::path& path) {
      return parse_integer(to_text(path.filename())).has_value();
    };
    const auto is_numbered = [](const fs::path& file) {
      const std::string name = to_text(file.filename());
      return parse_screenshot_name(name) || std::ranges::any_of(known_namings(), [&](const Naming& naming) {
               return naming.match(name).has_value();
             });
    };
    return std::ranges::any_of(folders, is_number) || std::ranges::count_if(files, is_numbered) >= 2;
  }

  void add_folder(const fs::path& name, int depth) {
    const fs::path folder = top_ / name;
    if (depth > 0 && status_of(folder / SiteFiles::list_name)) return pass_over(name, "tilewright wrote it");
    if (depth > 0 && status_of(folder / "tilewright.toml")) return pass_over(name, "it is another project");
    if (depth > 0 &&
        (is_one_of(plain_extension(name), {"work", "kept"}) || status_of(folder / WorkFolder::state_name)))
      return pass_over(name, "it is tilewright's own");
    if (status_of(folder / "meta.json") && (is_folder(folder / "sat") || is_folder(folder / "geojson")))
      return add_grad_meh(name);
    if (depth > deepest_folder) return pass_over(name, "it lies too many folders down");

    std::vector<fs::path> files;
    std::vector<fs::path> folders;
    for (const FolderEntry& entry : entries_of(folder)) {
      const fs::path inner = (name / entry.path.filename()).lexically_normal();
      if (!to_text(inner.filename()).starts_with('.')) (entry.is_folder ? folders : files).push_back(inner);
    }
    std::ranges::sort(files);
    std::ranges::sort(folders);
    if (looks_like_source(files, folders) && add_source(name)) {
      folders.clear();
      std::erase_if(files, [](const fs::path& file) {
        return is_picture_extension(plain_extension(file)) ||
               is_one_of(plain_extension(file), {"done", "log"});
      });
    }
    if (files.size() > most_loose_files)
      return pass_over(
          name, fmt::format("it has {}. If they are a grid of pictures, `names` must say how they are named",
                            counted(files.size(), "file")));
    for (const fs::path& file : files) add_file(file);
    for (const fs::path& inner : folders) add_folder(inner, depth + 1);
  }

  bool add_source(const fs::path& name) {
    try {
      const std::optional<FoundSource> source = source_in(top_ / name, name);
      if (source) contents_.sources.push_back(*source);
      return source.has_value();
    } catch (const Error& error) {
      pass_over(name, error.cause());
      return true;
    }
  }

  void add_grad_meh(const fs::path& name) {
    contents_.grad_meh.push_back(name);
    if (is_folder(top_ / name / "sat")) add_source((name / "sat").lexically_normal());
    for (const char* heights : {"dem.asc.gz", "dem.asc"}) {
      if (status_of(top_ / name / heights)) contents_.heights.push_back((name / heights).lexically_normal());
    }
  }

  void add_file(const fs::path& name) {
    const std::string extension = plain_extension(name);
    if (!status_of(top_ / name)) {
      pass_over(name, "it is not a file that can be read");
    } else if (has_word(name, {"logo"}) && is_one_of(extension, {"svg", "png", "jpg", "jpeg", "webp"})) {
      contents_.logos.push_back(name);
    } else if (is_heights_file(top_ / name)) {
      contents_.heights.push_back(name);
    } else if (is_picture_extension(extension)) {
      contents_.pictures.push_back(name);
    } else if (extension == "topo") {
      contents_.topo_files.push_back(name);
    } else if (is_one_of(extension, {"json", "geojson", "js", "csv", "tsv", "xml", "txt", "toml"})) {
      contents_.texts.push_back(name);
    } else if (!is_one_of(extension, {"mbtiles", "pmtiles"}) || !add_source(name)) {
      pass_over(name, "it is of no kind that a map is made from");
    }
  }

  fs::path top_;
  FolderContents contents_;
};

}  // namespace

FolderContents list_contents(const fs::path& folder) { return ContentsLister(folder).list(); }

std::vector<std::string> words_in_name(const fs::path& path) {
  std::vector<std::string> words(1);
  for (const char letter : lower_case(to_text(path.filename()))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      words.back() += letter;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

bool has_word(const fs::path& path, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words_in_name(path),
                             [&](const std::string& word) { return is_one_of(word, words); });
}

}  // namespace tilewright

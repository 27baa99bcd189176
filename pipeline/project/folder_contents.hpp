#pragma once

#include "pipeline/project/survey.hpp"

namespace tilewright {

/// What a folder holds, sorted by names and first bytes alone. Paths are from that folder.
struct FolderContents {
  std::vector<FoundSource> sources;  ///< Folders of pictures, and archives of tiles.
  std::vector<std::filesystem::path> pictures;
  std::vector<std::filesystem::path> heights;
  std::vector<std::filesystem::path> logos;
  std::vector<std::filesystem::path> topo_files;  ///< Reforger's .topo.
  std::vector<std::filesystem::path> grad_meh;    ///< Folders that grad_meh wrote.
  std::vector<std::filesystem::path> texts;       ///< Files that only a reader can tell apart.
  std::vector<Finding> passed_over;
};

FolderContents list_contents(const std::filesystem::path& folder);

/// The words of a file's name in lower case: everon, supply and js of Everon-supply.js.
std::vector<std::string> words_in_name(const std::filesystem::path& path);
bool has_word(const std::filesystem::path& path, std::initializer_list<std::string_view> words);

}  // namespace tilewright

#include "capture/addon_files.hpp"

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"
#include "core/text/text_file.hpp"

namespace tilewright {

std::span<const EmbeddedFile> addon_sources();

std::optional<std::filesystem::path> find_workbench_folder() {
  for (const std::filesystem::path& documents : documents_folders()) {
    std::filesystem::path folder = documents / "My Games" / "ArmaReforgerWorkbench";
    if (is_folder(folder)) return folder;
  }
  return std::nullopt;
}

std::filesystem::path write_addon(const std::filesystem::path& folder) {
  std::filesystem::path project = folder / "addon.gproj";
  const bool is_update = status_of(project).has_value();
  if (is_update && read_text_file(project).find("\"Tilewright\"") == std::string::npos) {
    throw Error(project, "belongs to another addon", "Choose a folder of its own");
  }
  for (const auto& [name, content] : addon_sources()) {
    if (name.ends_with(".c")) {
      update_file(folder / "Scripts/WorkbenchGame/Tilewright" / name, bytes_of(content));
    } else if (!is_update) {
      write_file(project, bytes_of(content));
    }
  }
  return project;
}

}  // namespace tilewright

#include "core/io/kept_copy.hpp"

#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/io/paths.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

fs::path kept_folder_for(const fs::path& folder) {
  fs::path named = named_path(folder);
  // Beside a named layer is still inside its site.
  const fs::path site = named.parent_path().parent_path();
  if (named.parent_path().filename() == "layers" && status_of(site / "map.json"))
    return kept_folder_for(site.empty() ? "." : site) / "layers" / named.filename();
  return named.concat(".kept");
}

}  // namespace

fs::path keep_copy_beside(const fs::path& folder, const fs::path& name) {
  const fs::path kept = kept_folder_for(folder);
  const Digest content = digest_of_file(folder / name);
  fs::path copy = name;
  for (int number = 2; status_of(kept / copy); ++number) {
    if (digest_of_file(kept / copy) == content) return kept / copy;
    copy = fs::path(name).replace_extension(std::to_string(number)).concat(name.extension().native());
  }
  StagedFile file(kept / copy);
  file.append_file(folder / name);
  file.finish();
  make_durable(kept, copy);
  return kept / copy;
}

}  // namespace tilewright

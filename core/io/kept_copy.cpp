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

void copy_in_pieces(const fs::path& from, const fs::path& to) {
  constexpr std::size_t piece = std::size_t{1} << 22;
  const std::uint64_t size = status_of(from).value_or(FileStatus{}).size;
  StagedFile copy(to);
  for (std::uint64_t done = 0; done <= size; done += piece) copy.append(read_file_part(from, done, piece));
  copy.finish();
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
  copy_in_pieces(folder / name, kept / copy);
  make_durable(kept, copy);
  return kept / copy;
}

}  // namespace tilewright

#include "core/io/input_file.hpp"

#include "core/text/text.hpp"

namespace tilewright {

Digest remembered_digest(Journal& journal, std::string_view name, const std::filesystem::path& path,
                         const std::function<Digest()>& compute) {
  const Digest slot = key_of("input", name);
  const std::optional<FileStatus> status = status_of(path);
  if (!status) return compute();
  if (const auto known = parse_digest(journal.recall(slot, status->stamp).value_or(""))) return *known;

  const bool settled =
      std::chrono::abs(std::chrono::system_clock::now() - status->modified) > file_settling_time;
  const Digest digest = compute();
  if (settled) journal.record(slot, status->stamp, to_text(digest));
  return digest;
}

InputPicture::InputPicture(const std::filesystem::path& folder, std::string_view name, Journal& journal)
    : path_(folder / to_path(name)),
      digest_(remembered_digest(journal, name, path_, [this] { return digest_of(file().bytes()); })) {}

const PictureFile& InputPicture::file() {
  if (!file_) file_.emplace(path_);
  return *file_;
}

}  // namespace tilewright

#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/image/formats/picture_file.hpp"
#include "core/io/journal.hpp"

namespace tilewright {

/// File systems date files to as little as two seconds, so a younger file could change again unnoticed.
constexpr std::chrono::seconds file_settling_time{2};

/// The digest of the input that the journal knows as `name`. `compute` runs only if the file may have
/// changed.
Digest remembered_digest(Journal& journal, std::string_view name, const std::filesystem::path& path,
                         const std::function<Digest()>& compute);

/// A picture of the user's. It is read at most once, and not at all if only an unchanged digest is wanted.
class InputPicture {
 public:
  /// Opens the picture `name` in `folder`. The journal knows it by `name` alone, so moving the folder forgets
  /// nothing.
  InputPicture(const std::filesystem::path& folder, std::string_view name, Journal& journal);

  /// Wraps a picture that came out of an archive.
  explicit InputPicture(PictureFile file) : file_(std::move(file)), digest_(digest_of(file_->bytes())) {}

  [[nodiscard]] Digest digest() const { return digest_; }
  const PictureFile& file();

 private:
  std::filesystem::path path_;
  std::optional<PictureFile> file_;
  Digest digest_;
};

}  // namespace tilewright

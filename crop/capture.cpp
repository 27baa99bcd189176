#include "crop/capture.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"

namespace tilewright {
namespace {

constexpr std::size_t sizes_to_sample = 64;

std::map<PixelSize, std::size_t> sample_sizes(const ScreenshotFolder& files, bool of_crops,
                                              std::optional<InputError>& failure) {
  std::vector<const Screenshot*> shots;
  for (const auto& [camera, shot] : files.shots) {
    if (!shot.file.empty() && shot.is_crop == of_crops) shots.push_back(&shot);
  }
  std::map<PixelSize, std::size_t> sizes;
  const std::size_t count = std::min(sizes_to_sample, shots.size());
  for (std::size_t i = 0; i < count; ++i) {
    try {
      ++sizes[probe_picture_size(files.folder / to_path(shots[i * shots.size() / count]->file))];
    } catch (const InputError& error) {
      if (!failure) failure = error;
    }
  }
  return sizes;
}

}  // namespace

const Screenshot* Capture::picture_of(TileIndex tile) const {
  const auto shot = files.shots.find(grid.camera_of(tile));
  return shot == files.shots.end() || shot->second.file.empty() ? nullptr : &shot->second;
}

std::filesystem::path Capture::path_of(TileIndex tile) const {
  return files.folder / to_path(picture_of(tile)->file);
}

std::vector<TileIndex> Capture::cameras_on_disk() const {
  std::vector<TileIndex> cameras;
  for (const auto& [camera, shot] : files.shots) {
    if (!shot.file.empty() && grid.holds(camera)) cameras.push_back(grid.tile_of(camera));
  }
  return cameras;
}

void Capture::expect(TileIndex tile) const {
  if (picture_of(tile) != nullptr) read_ahead(path_of(tile));
}

std::optional<TileIndex> Capture::shot_before(TileIndex tile) const {
  const auto logged = log.find(grid.camera_of(tile));
  const std::optional<CameraPosition> previous = logged != log.end() ? logged->second.previous : std::nullopt;
  return previous && grid.holds(*previous) ? std::optional(grid.tile_of(*previous)) : std::nullopt;
}

PixelRect Capture::place_in_frame(const Screenshot& shot, const PictureFile& file) const {
  const PixelSize size = file.size();
  if (!shot.is_crop && size != frame) {
    throw InputError(file.path(),
                     fmt::format("it is {} pixels and the others are {}", to_text(size), to_text(frame)),
                     "Shoot it again with the window at the same size");
  }
  // Shifts round down, also for a crop that is larger than the frame.
  return {(frame.width - size.width) >> 1, (frame.height - size.height) >> 1, size.width, size.height};
}

std::map<PixelSize, std::size_t> sample_picture_sizes(const ScreenshotFolder& files) {
  std::optional<InputError> failure;
  std::map<PixelSize, std::size_t> sizes = sample_sizes(files, false, failure);
  if (sizes.empty()) sizes = sample_sizes(files, true, failure);
  if (sizes.empty() && failure) throw InputError(*failure);
  return sizes;
}

}  // namespace tilewright

#include "crop/sources/screenshot_source.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/image/resample.hpp"
#include "core/io/input_file.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

/// Raise it when the same screenshot and settings give other pixels.
constexpr int crop_version = 1;

}  // namespace

void require_pitch_in_frame(PerAxis<Pixels> pitch, PixelSize frame, const std::filesystem::path& source) {
  if (std::lround(pitch.x.value) <= frame.width && std::lround(pitch.z.value) <= frame.height) return;
  throw Error(
      source,
      fmt::format("a pitch of {}{} px is more than screenshots of {} hold, so they would leave gaps",
                  pitch.x.value, pitch.is_square() ? "" : fmt::format(",{}", pitch.z.value), to_text(frame)),
      "Capture again with a shorter step, or if you gave --pitch, check it; it takes PX,PY for cells that "
      "are not square");
}

ScreenshotSource::ScreenshotSource(const Capture& capture, const CropSettings& settings)
    : capture_(capture), settings_(settings) {}

PixelRect ScreenshotSource::centre() const {
  const auto side = static_cast<int>(std::lround(settings_.pitch.x.value));
  return {(capture_.frame.width - side) >> 1, (capture_.frame.height - side) >> 1, side, side};
}

TileGrid ScreenshotSource::grid() const {
  TileGrid grid{capture_.place.step.x, capture_.place.origin, settings_.tile_size.value_or(centre().width)};
  if (!settings_.tile_size) {
    // An odd remainder leaves the crop half a pixel west or north of the camera.
    const Metres half_pixel{grid.metres_per_pixel() / 2};
    if ((capture_.frame.width - grid.tile_size) % 2 != 0) grid.origin.x = grid.origin.x - half_pixel;
    if ((capture_.frame.height - grid.tile_size) % 2 != 0) grid.origin.z = grid.origin.z + half_pixel;
  }
  grid.origin = settings_.origin.value_or(grid.origin);
  return grid;
}

int ScreenshotSource::version() const { return crop_version; }

Digest ScreenshotSource::recipe_at(int version) const {
  const double side = settings_.tile_size ? settings_.pitch.x.value : centre().width;
  return key_of("crop", version, capture_.lattice().key(), capture_.frame, side,
                settings_.tile_size.value_or(0));
}

std::vector<OfferedTile> ScreenshotSource::tiles() const {
  std::vector<OfferedTile> tiles;
  for (const auto& [camera, shot] : capture_.files().shots) {
    if (shot.file.empty() || !capture_.lattice().holds(camera)) continue;
    tiles.push_back({capture_.lattice().tile_of(camera), Provenance::of(camera)});
  }
  return tiles;
}

std::string ScreenshotSource::file_of(TileIndex tile) const { return to_text(capture_.path_of(tile)); }

OpenedTile ScreenshotSource::open(TileIndex tile) {
  auto picture = std::make_shared<InputPicture>(capture_.open(tile));
  return {picture->digest(),
          [this, tile, picture] {
            return TilePixels{cut(tile, *picture), {}};
          },
          {.is_unchecked = settings_.is_unchecked}};
}

Image ScreenshotSource::cut(TileIndex tile, InputPicture& picture) const {
  const PictureFile& file = picture.file();
  const auto read = [&](PixelRect part) {
    Image decoded = capture_.kept().read(picture, part);
    if (settings_.check != nullptr) settings_.check->check(tile, file, decoded, part);
    return decoded;
  };
  const PixelRect place = capture_.place_in_frame(*capture_.picture_of(tile), file);
  PixelRect window = centre().within(place);
  if (!window.lies_in(file.size())) {
    throw InputError(file.path(),
                     fmt::format("it is {} pixels and a tile needs {}", to_text(file.size()), window.width),
                     "Check the pitch, or supply the whole screenshot");
  }
  if (!settings_.tile_size) return read(window);

  const Pixels pitch = settings_.pitch.x;
  const PixelSize size{*settings_.tile_size, *settings_.tile_size};
  FractionalRect square{{(capture_.frame.width - pitch.value) / 2 - place.left},
                        {(capture_.frame.height - pitch.value) / 2 - place.top},
                        pitch,
                        pitch};
  window = window_for_resampling(square, size, file.size());
  square.left.value -= window.left;
  square.top.value -= window.top;
  return resample(read(window), square, size);
}

}  // namespace tilewright

#pragma once

// The sources of uncorrected LOD 0 tiles, one for each kind of input. Start with ScreenshotSource, below,
// which cuts one tile from each screenshot. MosaicSource cuts tiles across a grid of pictures, PictureSource
// cuts up one large picture, and TileSetSource takes the tiles of a finished map.

#include <optional>

#include "core/io/journal.hpp"
#include "core/tiles/tile_flow.hpp"
#include "crop/checks/frame_check.hpp"

namespace tilewright {

struct CropSettings {
  PerAxis<Pixels> pitch;  ///< It is square wherever one screenshot makes one tile.
  /// The size to resample to. By default a tile is the untouched centre, round(pitch) pixels wide.
  std::optional<int> tile_size;
  /// Replaces the origin that the cameras' positions give.
  std::optional<WorldPoint> origin;
  FrameCheck* check = nullptr;  ///< Null skips the checks.
  bool is_unchecked = false;    ///< Set by --keep-suspect, so that a run without it makes the tile again.
};

/// Throws Error if the pitch is more than the pictures hold.
void require_pitch_in_frame(PerAxis<Pixels> pitch, PixelSize frame, const std::filesystem::path& source);

/// LOD 0 tiles from the centres of screenshots.
class ScreenshotSource : public VersionedSource {
 public:
  ScreenshotSource(const Capture& capture, const CropSettings& settings);

  [[nodiscard]] TileGrid grid() const override;
  [[nodiscard]] int version() const override;
  [[nodiscard]] Digest recipe_at(int version) const override;
  [[nodiscard]] std::vector<OfferedTile> tiles() const override;
  [[nodiscard]] std::string file_of(TileIndex tile) const override;
  void expect(TileIndex tile) const override { capture_.expect(tile); }
  OpenedTile open(TileIndex tile) override;

 protected:
  [[nodiscard]] const CropSettings& settings() const { return settings_; }

 private:
  [[nodiscard]] PixelRect centre() const;
  [[nodiscard]] Image cut(TileIndex tile, InputPicture& picture) const;

  const Capture& capture_;
  CropSettings settings_;
};

}  // namespace tilewright

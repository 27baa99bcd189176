#pragma once

#include "crop/balance/balance.hpp"
#include "crop/relief/relief.hpp"
#include "crop/sources/screenshot_source.hpp"

namespace tilewright {

/// Raise it when the same screenshots and settings give other pixels, so that older masters are made again.
constexpr int ortho_version = 1;

/// LOD 0 tiles that are projected through the relief, or evened out in exposure, or both.
class OrthoSource : public ScreenshotSource {
 public:
  /// A null `relief` is level ground.
  OrthoSource(ShotLibrary& shots, const CropSettings& settings, const Relief* relief,
              std::optional<Balance> balance);

  [[nodiscard]] TileGrid grid() const override;
  [[nodiscard]] int version() const override;
  [[nodiscard]] Digest recipe_at(int version) const override;
  [[nodiscard]] int levels_in_rows() const override;
  [[nodiscard]] std::vector<TileIndex> waits_for(TileIndex tile) const override;
  OpenedTile open(TileIndex tile) override;
  std::optional<OpenedTile> open_stand_in(TileIndex tile) override;

  /// A tile with `margin` more pixels on each side, which are transparent where the screenshot ends.
  [[nodiscard]] Image with_margin(TileIndex tile, int margin) const;

 private:
  [[nodiscard]] TilePixels draw(CameraView view, int margin, Alpha alpha) const;
  [[nodiscard]] TilePixels fill(const std::vector<CameraView>& views) const;
  [[nodiscard]] NamedPosition position_of(TileIndex camera) const;
  void add_to(Dependencies& dependencies, CameraView view) const;

  ShotLibrary& shots_;
  const Relief* relief_;
  std::optional<Balance> balance_;
};

/// Where the tiles of an OrthoSource lie. Each is centred exactly under its camera.
TileGrid ortho_grid(const Capture& capture, const CropSettings& settings);

}  // namespace tilewright

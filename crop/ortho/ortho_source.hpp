#pragma once

#include "crop/ortho/cuts.hpp"
#include "crop/sources/screenshot_source.hpp"

namespace tilewright {

/// Raise it when the same screenshots and settings give other pixels, so that older masters are made again.
constexpr int ortho_version = 4;

/// LOD 0 tiles that are projected through the relief, or evened out in exposure, or both.
class OrthoSource : public ScreenshotSource {
 public:
  struct Method {
    const Relief* relief = nullptr;  ///< Null for level ground.
    std::optional<Balance> balance;
    int jobs = 1;
  };

  OrthoSource(ShotLibrary& shots, const CropSettings& settings, Method method);

  [[nodiscard]] TileGrid grid() const override;
  [[nodiscard]] int version() const override;
  [[nodiscard]] Digest recipe_at(int version) const override;
  [[nodiscard]] int levels_in_rows() const override;
  [[nodiscard]] std::vector<TileIndex> waits_for(TileIndex tile) const override;
  void expect(TileIndex tile) const override;
  OpenedTile open(TileIndex tile) override;
  std::optional<OpenedTile> open_stand_in(TileIndex tile) override;

  /// A tile from its own screenshot, with `margin` more pixels on each side, which are transparent where the
  /// screenshot ends.
  [[nodiscard]] Image with_margin(TileIndex tile, int margin) const;

 private:
  [[nodiscard]] PatchGrid patches_of(TileIndex tile, bool with_neighbours) const;
  [[nodiscard]] bool matches() const { return method_.relief != nullptr && method_.relief->matches(); }
  [[nodiscard]] bool is_near(View view, TileIndex tile) const;
  [[nodiscard]] bool is_whole(View view) const;
  [[nodiscard]] TilePixels draw(TileIndex tile) const;
  [[nodiscard]] TilePixels fill(const std::vector<View>& views) const;
  [[nodiscard]] Dependencies dependencies_of(TileIndex tile, const std::vector<View>& views) const;

  ShotLibrary& shots_;
  Method method_;
  PatchPainter painter_;
  mutable DecodeCache<View, Patch> patches_;
};

/// Where the tiles of an OrthoSource lie. Each is centred exactly under its camera.
TileGrid ortho_grid(const Capture& capture, const CropSettings& settings);

/// The walk goes down strips of tiles that are 2 to the power of this wide. A row of a strip is kept in
/// memory, as screenshots and as patches, so that little is decoded or matched twice.
int strip_levels(PixelSize frame);

}  // namespace tilewright

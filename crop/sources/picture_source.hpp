#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "core/image/formats/stb_picture.hpp"
#include "core/image/formats/vips_picture.hpp"
#include "core/io/journal.hpp"
#include "core/limits.hpp"
#include "core/reporter.hpp"
#include "core/tiles/tile_flow.hpp"

namespace tilewright {

/// LOD 0 tiles from one picture of the whole map, cut unresampled from its south-west corner. It is read a
/// row of tiles at a time, except that BMP and TGA are held whole. Its colour profile is applied.
class PictureSource : public TileSource {
 public:
  static constexpr int default_tile_size = 512;

  /// Without a journal, nothing will be compared with the picture's digest, so it is not computed.
  PictureSource(std::filesystem::path path, Extent extent, int tile_size, Journal* journal,
                Reporter& reporter);

  [[nodiscard]] TileGrid grid() const override { return grid_; }
  [[nodiscard]] Digest recipe() const override;
  [[nodiscard]] std::vector<OfferedTile> tiles() const override;
  [[nodiscard]] std::string file_of(TileIndex tile) const override;
  [[nodiscard]] int levels_in_rows() const override { return limits::levels; }
  OpenedTile open(TileIndex tile) override;

 private:
  /// A row's tiles from west to east. A tile that has been taken is empty.
  using TileRow = std::vector<Image>;

  [[nodiscard]] int columns() const { return (size_.width - 1) / grid_.tile_size + 1; }
  void read_whole();
  void open_reader();
  void for_each_row(PixelRect rows, const RowVisitor& take);
  TileRow read_row(int z);
  std::optional<Image> take_if_read(TileIndex tile);
  void keep_row(int z, TileRow row);
  void read_ahead_of(TileIndex tile);
  Image take(TileIndex tile);

  std::filesystem::path path_;
  PictureType type_{};
  PixelSize size_;
  int channels_ = Image::rgb;
  TileGrid grid_;
  Digest digest_;
  std::optional<StbPicture> whole_;

  std::mutex reader_mutex_;
  std::unique_ptr<VipsReader> reader_;
  int next_row_ = 0;                  ///< Of pixels.
  std::optional<int> last_row_read_;  ///< Of tiles.
  std::atomic<std::thread::id> last_reader_;

  std::mutex rows_mutex_;
  std::map<int, TileRow> rows_;
};

}  // namespace tilewright

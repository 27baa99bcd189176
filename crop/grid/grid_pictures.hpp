#pragma once

#include <functional>

#include "core/io/input_file.hpp"
#include "core/shots/screenshot_folder.hpp"
#include "crop/grid/camera_grid.hpp"

namespace tilewright {

/// Gives the bytes of a picture in an archive. Any thread may call it. Throws InputError.
using Unpack = std::function<Bytes(NamedPosition)>;

/// The pictures of a folder or an archive, by the cells of a lattice. It is cheap to copy, and any thread may
/// call it.
class GridPictures {
 public:
  GridPictures(ScreenshotFolder files, CameraGrid lattice, Journal& journal, Unpack unpack = {})
      : files_(std::make_shared<const ScreenshotFolder>(std::move(files))),
        lattice_(std::make_shared<const CameraGrid>(std::move(lattice))),
        journal_(&journal),
        unpack_(std::move(unpack)) {}

  /// The same pictures on another lattice.
  [[nodiscard]] GridPictures on(CameraGrid lattice) const;

  [[nodiscard]] const ScreenshotFolder& files() const { return *files_; }
  [[nodiscard]] const CameraGrid& lattice() const { return *lattice_; }
  [[nodiscard]] Journal& journal() const { return *journal_; }

  /// Those that have a picture.
  [[nodiscard]] std::vector<TileIndex> cells() const;
  /// Null unless the cell has a picture.
  [[nodiscard]] const Screenshot* picture_of(TileIndex cell) const;
  [[nodiscard]] bool has(TileIndex cell) const { return picture_of(cell) != nullptr; }

  // The cell must have a picture. These throw InputError.
  [[nodiscard]] std::filesystem::path path_of(TileIndex cell) const;
  [[nodiscard]] PictureFile file_of(TileIndex cell) const;
  [[nodiscard]] PixelSize size_of(TileIndex cell) const;
  [[nodiscard]] InputPicture open(TileIndex cell) const { return open(lattice_->camera_of(cell)); }
  [[nodiscard]] InputPicture open(NamedPosition name) const;

  /// Of the picture with these numbers, on the lattice or off it. Nothing if there is none, or it is
  /// unreadable.
  [[nodiscard]] std::optional<Digest> digest_at(NamedPosition name) const;

  /// Lets the disk fetch the picture, if there is one, while the processor is busy with others.
  void expect(TileIndex cell) const;

 private:
  std::shared_ptr<const ScreenshotFolder> files_;
  std::shared_ptr<const CameraGrid> lattice_;
  Journal* journal_;
  Unpack unpack_;
};

/// How often each size occurs in a bounded, evenly spread sample. Crops count only if nothing else is
/// readable, and the last column and row of a counted grid, which may be cut short, only if there is no
/// other.
std::map<PixelSize, std::size_t> sample_picture_sizes(const GridPictures& pictures);

}  // namespace tilewright

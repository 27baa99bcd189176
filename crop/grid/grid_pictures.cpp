#include "crop/grid/grid_pictures.hpp"

#include "core/error.hpp"
#include "core/io/platform.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

std::map<PixelSize, std::size_t> sample_sizes(const GridPictures& pictures,
                                              const std::vector<TileIndex>& cells,
                                              std::optional<InputError>& failure) {
  constexpr std::size_t sizes_to_sample = 64;
  std::map<PixelSize, std::size_t> sizes;
  const std::size_t count = std::min(sizes_to_sample, cells.size());
  for (std::size_t i = 0; i < count; ++i) {
    try {
      ++sizes[pictures.size_of(cells[i * cells.size() / count])];
    } catch (const InputError& error) {
      if (!failure) failure = error;
    }
  }
  return sizes;
}

/// Drops the column and the row that have the highest numbers, unless they are the only ones.
std::vector<TileIndex> without_far_edges(std::vector<TileIndex> cells, FirstRow first_row) {
  const TileRange range = TileRange::around(cells);
  const int last_row = first_row == FirstRow::south ? range.north_east.z : range.south_west.z;
  std::erase_if(cells, [&](TileIndex cell) {
    return (range.columns() > 1 && cell.x == range.north_east.x) || (range.rows() > 1 && cell.z == last_row);
  });
  return cells;
}

}  // namespace

GridPictures GridPictures::on(CameraGrid lattice) const {
  GridPictures moved = *this;
  moved.lattice_ = std::make_shared<const CameraGrid>(std::move(lattice));
  return moved;
}

std::vector<TileIndex> GridPictures::cells() const {
  std::vector<TileIndex> cells;
  for (const auto& [name, shot] : files_->shots) {
    if (!shot.file.empty() && lattice_->holds(name)) cells.push_back(lattice_->tile_of(name));
  }
  return cells;
}

const Screenshot* GridPictures::picture_of(TileIndex cell) const {
  const auto shot = files_->shots.find(lattice_->camera_of(cell));
  return shot == files_->shots.end() || shot->second.file.empty() ? nullptr : &shot->second;
}

std::filesystem::path GridPictures::path_of(TileIndex cell) const {
  const Screenshot* shot = picture_of(cell);
  return files_->folder / to_path(shot != nullptr ? shot->file : "");
}

PictureFile GridPictures::file_of(TileIndex cell) const {
  return unpack_ ? PictureFile(path_of(cell), unpack_(lattice_->camera_of(cell)))
                 : PictureFile(path_of(cell));
}

PixelSize GridPictures::size_of(TileIndex cell) const {
  return unpack_ ? file_of(cell).size() : probe_picture_size(path_of(cell));
}

InputPicture GridPictures::open(NamedPosition name) const {
  const std::string& file = files_->shots.at(name).file;
  return unpack_ ? InputPicture(PictureFile(files_->folder / to_path(file), unpack_(name)))
                 : InputPicture(files_->folder, file, *journal_);
}

std::optional<Digest> GridPictures::digest_at(NamedPosition name) const {
  const auto shot = files_->shots.find(name);
  try {
    return shot != files_->shots.end() && !shot->second.file.empty() ? std::optional(open(name).digest())
                                                                     : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void GridPictures::expect(TileIndex cell) const {
  if (!unpack_ && has(cell)) read_ahead(path_of(cell));
}

std::map<PixelSize, std::size_t> sample_picture_sizes(const GridPictures& pictures) {
  std::vector<TileIndex> whole;
  std::vector<TileIndex> crops;
  for (const TileIndex cell : pictures.cells()) {
    if (const Screenshot* shot = pictures.picture_of(cell)) (shot->is_crop ? crops : whole).push_back(cell);
  }
  std::optional<InputError> failure;
  std::map<PixelSize, std::size_t> sizes;
  if (pictures.files().naming.counts_cells)
    sizes = sample_sizes(pictures, without_far_edges(whole, pictures.lattice().first_row), failure);
  if (sizes.empty()) sizes = sample_sizes(pictures, whole, failure);
  if (sizes.empty()) sizes = sample_sizes(pictures, crops, failure);
  if (sizes.empty() && failure) throw InputError(*failure);
  return sizes;
}

}  // namespace tilewright

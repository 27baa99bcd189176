#include "crop/ortho/ortho_source.hpp"

#include "core/error.hpp"
#include "core/image/image_matrix.hpp"
#include "crop/balance/apply_exposure.hpp"

namespace tilewright {
namespace {

/// The quarter at a row and a column of a tile's PatchGrid.
View quarter_at(TileIndex tile, int row, int column) {
  return View::of_quarter(stepped(tile, {(column + 1) / 2 - 1, (row + 1) / 2 - 1}), column % 2 == 0 ? 1 : -1,
                          row % 2 == 0 ? 1 : -1);
}

std::string_view relief_name(const Relief* relief) {
  if (relief == nullptr) return "level";
  return relief->matches() ? "matched" : "terrain";
}

/// A patch with alpha, within its tile.
Image with_alpha(const Patch& patch, const cv::Rect& part) {
  Image shown({patch.place.width, patch.place.height}, Image::rgba);
  copy_pixels(patch.colours.at(0, 0), Image::rgb, shown.at(0, 0), Image::rgba, patch.place.area());
  if (!patch.is_shown.empty()) as_matrix(shown).setTo(0, ~patch.is_shown);
  return shown.cropped(to_pixel_rect(part - patch.place.tl()));
}

/// Fills the transparent pixels of `image` from `more`. Returns whether any are left.
bool lay_under(Image& image, const Image& more) {
  const std::span<std::uint8_t> bytes = image.bytes();
  bool has_gaps = false;
  for (std::size_t pixel = 0; pixel < bytes.size(); pixel += Image::rgba) {
    if (bytes[pixel + 3] == 0) std::copy_n(&more.bytes()[pixel], Image::rgba, &bytes[pixel]);
    has_gaps |= bytes[pixel + 3] == 0;
  }
  return has_gaps;
}

/// The surface of a tile, from the patch that has each node.
template <typename PatchAt>
TileSurface surface_of(PatchAt patch_at) {
  constexpr int middle = TileSurface::nodes / 2;
  TileSurface surface;
  for (int row = 0; row < TileSurface::nodes; ++row) {
    for (int column = 0; column < TileSurface::nodes; ++column) {
      const Patch& patch = patch_at(row > middle, column > middle);
      const int skipped = TileSurface::nodes - patch.inverse_depths.rows;
      const cv::Point node(column > middle ? column - skipped : column, row > middle ? row - skipped : row);
      surface.add(patch.inverse_depths(node), patch.is_measured(node) != 0);
    }
  }
  return surface;
}

}  // namespace

TileGrid ortho_grid(const Capture& capture, const CropSettings& settings) {
  return {capture.place.step.x, settings.origin.value_or(capture.place.origin),
          settings.tile_size.value_or(static_cast<int>(std::lround(settings.pitch.x.value)))};
}

int strip_levels(PixelSize frame) {
  constexpr std::uint64_t pixels_a_row = 70'000'000;  // 16 screenshots of 2560x1440, or 8 of 4K.
  return std::clamp(static_cast<int>(std::bit_width(pixels_a_row / frame.area())) - 1, 2, 5);
}

OrthoSource::OrthoSource(ShotLibrary& shots, const CropSettings& settings, Method method)
    : ScreenshotSource(shots.capture(), settings),
      shots_(shots),
      method_(std::move(method)),
      painter_(shots, method_.relief, method_.balance ? &*method_.balance : nullptr,
               ortho_grid(shots.capture(), settings).tile_size),
      patches_(4 * ((std::size_t{1} << strip_levels(shots.capture().frame)) +
                    2 * static_cast<std::size_t>(method_.jobs) + 4)) {}

TileGrid OrthoSource::grid() const { return ortho_grid(shots_.capture(), settings()); }

int OrthoSource::version() const { return ortho_version; }

Digest OrthoSource::recipe_at(int version) const {
  const Capture& capture = shots_.capture();
  return key_of("ortho", version, capture.lattice().key(), capture.frame, settings().pitch.x.value,
                grid().tile_size, relief_name(method_.relief), method_.balance.has_value());
}

int OrthoSource::levels_in_rows() const { return matches() ? strip_levels(shots_.capture().frame) : 0; }

std::vector<TileIndex> OrthoSource::waits_for(TileIndex tile) const {
  // With matching, the eight tiles around need this screenshot, and each is made again when one of its own
  // eight arrives. Without it, only a hole beside it does.
  std::vector<TileIndex> around;
  for (int east = -2; east <= 2 && method_.relief != nullptr; ++east) {
    const int reach = matches() ? 2 : 2 - std::abs(east);
    for (int north = -reach; north <= reach; ++north) {
      if (east != 0 || north != 0) around.push_back(tile.moved(east, north));
    }
  }
  return around;
}

void OrthoSource::expect(TileIndex tile) const {
  ScreenshotSource::expect(tile);
  if (matches()) shots_.capture().expect(tile.moved(1, -1));
}

Dependencies OrthoSource::dependencies_of(TileIndex tile, const std::vector<View>& views) const {
  std::set<TileIndex> drawn;
  std::set<TileIndex> read;
  for (const View view : views) {
    drawn.insert(view.camera);
    read.insert(view.camera);
    if (matches()) std::ranges::copy(method_.relief->neighbours_of(view), std::inserter(read, read.end()));
  }
  Dependencies dependencies;
  for (const TileIndex camera : drawn) {
    dependencies.key =
        key_of(dependencies.key,
               method_.balance ? exposure_key(*method_.balance, shots_.capture().lattice().camera_of(camera))
                               : Digest{},
               method_.relief != nullptr ? method_.relief->key(camera) : Digest{});
  }
  for (const TileIndex camera : read) {
    Digest content;
    try {
      content = shots_.digest(camera);
    } catch (const InputError&) {
      // The damage is reported when that screenshot's tile is made.
    }
    dependencies.key = key_of(dependencies.key, camera, content);
    if (!shots_.is_on_disk(camera))
      dependencies.missing_neighbours |= 1U << (3 * (camera.z - tile.z + 1) + camera.x - tile.x + 1);
  }
  return dependencies;
}

/// Whether a view needs only the screenshots next to a tile. One beside a gap in the capture may not, and the
/// tile then does without it, so that no screenshot must be kept for a tile further off.
bool OrthoSource::is_near(View view, TileIndex tile) const {
  return std::ranges::all_of(method_.relief->neighbours_of(view), [&](TileIndex camera) {
    return std::abs(camera.x - tile.x) <= 1 && std::abs(camera.z - tile.z) <= 1;
  });
}

/// Whether all the screenshots that a view needs are still there. Only then may another tile draw on it,
/// since otherwise it may be drawn through a master that this run replaces.
bool OrthoSource::is_whole(View view) const {
  return shots_.is_on_disk(view.camera) &&
         std::ranges::all_of(method_.relief->neighbours_of(view),
                             [&](TileIndex camera) { return shots_.is_on_disk(camera); });
}

PatchGrid OrthoSource::patches_of(TileIndex tile, bool with_neighbours) const {
  const int size = grid().tile_size;
  PatchGrid patches;
  // The south-east comes first, since the tiles to the north and the west have usually made the others.
  for (int index = 15; index >= 0; --index) {
    const int row = index / 4;
    const int column = index % 4;
    const View view = quarter_at(tile, row, column);
    if (view.tile != tile && !(with_neighbours && is_whole(view) && is_near(view, tile))) continue;
    try {
      const std::shared_ptr<const Patch> patch = patches_.get(view, [&] { return painter_.draw(view); });
      patches.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column)) = {
          patch, patch->place + cv::Point(view.tile.x - tile.x, tile.z - view.tile.z) * size};
    } catch (const InputError&) {
      if (view.tile == tile) throw;  // A neighbour's damage is reported when its own tile is made.
    }
  }
  return patches;
}

TilePixels OrthoSource::draw(TileIndex tile) const {
  if (!matches()) {
    Patch patch = painter_.draw_alone(tile, 0);
    TileSurface surface = method_.relief != nullptr
                              ? surface_of([&](bool, bool) -> const Patch& { return patch; })
                              : TileSurface();
    return {std::move(patch.colours), {}, std::move(surface)};
  }
  const PatchGrid patches = patches_of(tile, true);
  // In the walk's order, the tile to the west was the last to need these.
  const TileIndex west = tile.moved(-1, 0);
  for (int index = 0; index < 4; ++index) patches_.release(quarter_at(west, index / 2, index % 2));
  shots_.release(west);
  shots_.release(west.moved(0, 1));
  return {joined_along_cuts(patches, grid().tile_size, painter_.block(), 0, Alpha::ignore),
          {},
          surface_of([&](bool is_south, bool is_east) -> const Patch& {
            return *patches[is_south ? 2 : 1][is_east ? 2 : 1].patch;
          })};
}

OpenedTile OrthoSource::open(TileIndex tile) {
  std::vector<View> views(matches() ? 0 : 1, View{tile, tile});
  for (int index = 0; matches() && index < 16; ++index) {
    if (const View view = quarter_at(tile, index / 4, index % 4);
        shots_.has(view.camera) && is_near(view, tile))
      views.push_back(view);
  }
  OpenedTile opened{shots_.digest(tile), [this, tile] { return draw(tile); }, dependencies_of(tile, views)};
  opened.dependencies.is_unchecked = settings().is_unchecked;
  return opened;
}

Image OrthoSource::with_margin(TileIndex tile, int margin) const {
  if (matches())
    return joined_along_cuts(patches_of(tile, false), grid().tile_size, painter_.block(), margin,
                             Alpha::keep);
  const Patch patch = painter_.draw_alone(tile, margin);
  return with_alpha(patch, patch.place);
}

std::optional<OpenedTile> OrthoSource::open_stand_in(TileIndex tile) {
  std::vector<View> views;
  // A screenshot is wider than high, so those to the sides see most.
  for (const TileIndex camera : {tile.moved(-1, 0), tile.moved(1, 0), tile.moved(0, 1), tile.moved(0, -1)}) {
    if (method_.relief != nullptr && shots_.has(camera)) views.push_back({camera, tile});
  }
  if (views.empty()) return std::nullopt;
  return OpenedTile{{}, [this, views] { return fill(views); }, dependencies_of(tile, views)};
}

TilePixels OrthoSource::fill(const std::vector<View>& views) const {
  std::optional<TilePixels> filled;
  for (const View view : views) {
    try {
      if (!shots_.is_on_disk(view.camera)) continue;
      const Patch patch = painter_.draw(view);
      const Image seen = with_alpha(patch, {0, 0, grid().tile_size, grid().tile_size});
      if (!filled) filled = {seen, {}, surface_of([&](bool, bool) -> const Patch& { return patch; })};
      if (!lay_under(filled->image, seen)) break;
    } catch (const InputError&) {
      continue;  // The damage is reported when that screenshot's tile is made.
    }
  }
  // A sliver from the edge of a cropped screenshot is not worth a tile.
  constexpr double min_share = 0.1;
  if (!filled || cv::mean(as_matrix(filled->image))[3] < min_share * 255) {
    throw InputError(shots_.capture().files().folder, "has no screenshot that shows a hole", "Shoot it");
  }
  filled->image = without_needless_alpha(std::move(filled->image));
  return *std::move(filled);
}

}  // namespace tilewright

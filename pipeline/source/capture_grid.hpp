#pragma once

#include "crop/shot_set.hpp"
#include "pipeline/folders/work_folder.hpp"
#include "pipeline/options.hpp"

namespace tilewright {

// Chooses a capture's step, lattice and frame from its names and headers. Nothing here needs the pitch.

/// A folder of named pictures, and what earlier runs know of it.
struct FoundCapture {
  GridPictures pictures;  ///< The pictures, not yet on their lattice.
  /// The positions of the pictures, of the tombstones, and of the masters whose pictures are gone.
  std::vector<NamedPosition> names;
  std::optional<Calibration> given_calibration;  ///< From --calibration.
  /// Some masters cannot be made again, so the settings that made them are preferred to fresh ones.
  bool has_only_copies = false;
};

/// Throws Error if there is no such folder.
ScreenshotFolder scan_source_folder(const std::filesystem::path& folder, const CropOptions& options);

/// Throws Error if there is nothing to make a map of.
FoundCapture find_capture(ScreenshotFolder files, const CropOptions& options, WorkFolder& work);

std::vector<NamedPosition> names_in(const ScreenshotFolder& files);
/// The positions of inputs that the folder lacks and whose masters stay in the map, and so in the grid.
std::vector<NamedPosition> names_of_gone_inputs(const ScreenshotFolder& files, Provenance::Kind kind,
                                                const CropOptions& options, WorkFolder& work);
TileRange cells_of(const std::vector<NamedPosition>& names, const CameraGrid& lattice);

/// The possible lattices of names in metres, the likeliest first. There are two if one axis's gaps are a
/// multiple of the other's, since only the pictures can tell oblong cells from missing rows.
std::vector<CameraGrid> lattices_in_metres(const FoundCapture& found, const CropOptions& options,
                                           const std::optional<Calibration>& stored);

/// The lattice of names that are columns and rows.
CameraGrid counted_lattice(const FoundCapture& found, FirstRow first_row);

/// Takes the first row that was given, or else the one that the pictures show, or else their naming's
/// default. Throws Error if there is none, or if the pictures contradict `given` and it does not overrule
/// them.
FirstRow choose_first_row(const GridPictures& pictures, std::optional<FirstRow> given,
                          bool overrules_pictures, const Run& run);

/// Chooses the size of a whole picture, from the calibrations or the pictures.
PixelSize choose_frame(const FoundCapture& found, const GridPictures& pictures, const CropOptions& options,
                       const WorkFolder& work);

// `capture status` makes the same choices on an unfinished capture. It has no pitch and no work folder, and
// must refuse nothing that a later picture could mend.

/// The lattice of the capture plan, or of --step if the folder is empty. Otherwise the names must show it.
std::optional<CameraGrid> lattice_without_names(const ScreenshotFolder& files, const CropOptions& options);
CameraGrid provisional_lattice(const FoundCapture& found, const CropOptions& options, const Run& run);
/// The size of a whole picture, or 0x0 if no file shows it.
PixelSize provisional_frame(const GridPictures& pictures);

/// Where names in metres put their cells. Rows that count southward do so from the map's north edge, or else
/// from 0.
PictureGrid place_by_names(const CameraGrid& lattice, const std::optional<WorldMap>& map);

}  // namespace tilewright

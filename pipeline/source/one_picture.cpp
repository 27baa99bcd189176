#include "pipeline/source/one_picture.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"
#include "crop/sources/picture_source.hpp"

namespace tilewright {

OnePicture open_one_picture(const std::filesystem::path& path, const CropOptions& options, WorkFolder& work,
                            Reporter& reporter) {
  constexpr std::string_view kind = "one picture";
  refuse_capture_options(options, path, kind);
  refuse_option(options.step.has_value(), "--step", path, kind);
  refuse_option(options.first_row.has_value(), "--first-row", path, kind);
  refuse_option(options.tile_step.has_value(), "--tile-step", path, "one picture, and is cut by --tile-size");
  if (!options.map)
    throw UsageError(
        fmt::format("{} is one picture, so --map or --extent must say what it covers", to_text(path)));

  WorldMap map = *options.map;
  map.extent.origin = options.origin.value_or(map.extent.origin);
  const int tile_size = options.tile_size.value_or(PictureSource::default_tile_size);
  return {{.kind = "picture",
           .noun = "tile",
           .path = path,
           .tiles = std::make_shared<PictureSource>(path, map.extent, tile_size,
                                                    work.path() ? &work.journal() : nullptr, reporter),
           .map = map}};
}

}  // namespace tilewright

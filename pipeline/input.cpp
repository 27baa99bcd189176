#include "pipeline/input.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "crop/screenshot_source.hpp"
#include "lod/picture_source.hpp"
#include "lod/tree_source.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

void refuse_flag(bool given, std::string_view flag, const fs::path& path, std::string_view kind) {
  if (given) throw UsageError(fmt::format("{} does not apply to {}, which is {}", flag, to_text(path), kind));
}

void refuse_flags_for_screenshots(const CropOptions& options, const fs::path& path, std::string_view kind) {
  refuse_flag(options.pitch.has_value(), "--pitch", path, kind);
  refuse_flag(options.calibration.has_value(), "--calibration", path, kind);
  refuse_flag(options.prefix.has_value(), "--prefix", path, kind);
  refuse_flag(options.delete_screenshots, "--delete-screenshots", path, kind);
}

Input open_picture(const fs::path& path, const CropOptions& options, WorkFolder& work) {
  constexpr std::string_view kind = "one picture";
  refuse_flags_for_screenshots(options, path, kind);
  refuse_flag(options.step.has_value(), "--step", path, kind);
  refuse_flag(options.origin.has_value(), "--origin", path, kind);
  if (!options.map)
    throw UsageError(
        fmt::format("{} is one picture, so --map or --extent must say what it covers", to_text(path)));
  return {Provenance::Kind::picture, path, nullptr,
          std::make_unique<PictureSource>(path, options.map->extent,
                                          options.tile_size.value_or(PictureSource::usual_tile_size),
                                          work.path() ? &work.journal() : nullptr)};
}

Input open_tree(const fs::path& path, const CropOptions& options, WorkFolder& work) {
  refuse_flags_for_screenshots(options, path, "a tile tree");
  return {Provenance::Kind::tree_tile, path, nullptr,
          std::make_unique<TreeSource>(path, TreeSettings{options.step, options.origin, options.tile_size},
                                       work.journal())};
}

}  // namespace

Input open_screenshots(const fs::path& path, const CropOptions& options, WorkFolder& work, bool force,
                       const Run& run) {
  auto shots = std::make_unique<const CalibratedCapture>(set_up_capture(path, options, work, force, run));
  auto source = std::make_unique<ScreenshotSource>(
      shots->capture, CropSettings{shots->calibration.pitch, options.tile_size, options.origin},
      work.journal());
  return {Provenance::Kind::screenshot, path, std::move(shots), std::move(source)};
}

Input open_input(const fs::path& path, const CropOptions& options, WorkFolder& work, bool force,
                 const Run& run) {
  if (fs::is_regular_file(path)) return open_picture(path, options, work);
  if (!fs::is_directory(path)) {
    throw Error(path, "there is no such folder or file",
                "Give a folder of screenshots, a tile tree or one picture");
  }
  if (const std::optional<fs::path> tree = TreeSource::find_in(path)) return open_tree(*tree, options, work);
  return open_screenshots(path, options, work, force, run);
}

}  // namespace tilewright

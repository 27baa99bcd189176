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
  refuse_flag(options.corrections.has_relief(), "--relief", path, kind);
  refuse_flag(options.plan.has_value(), "--plan", path, kind);
  refuse_flag(options.corrections.balance, "--balance", path, kind);
  refuse_flag(options.delete_screenshots, "--delete-screenshots", path, kind);
}

Input open_picture(const fs::path& path, const CropOptions& options, WorkFolder& work, Reporter& reporter) {
  constexpr std::string_view kind = "one picture";
  refuse_flags_for_screenshots(options, path, kind);
  refuse_flag(options.step.has_value(), "--step", path, kind);
  refuse_flag(options.origin.has_value(), "--origin", path, kind);
  if (!options.map)
    throw UsageError(
        fmt::format("{} is one picture, so --map or --extent must say what it covers", to_text(path)));
  return {Provenance::Kind::picture, path, nullptr, nullptr,
          std::make_unique<PictureSource>(path, options.map->extent,
                                          options.tile_size.value_or(PictureSource::usual_tile_size),
                                          work.path() ? &work.journal() : nullptr, reporter)};
}

Input open_tree(const fs::path& path, const CropOptions& options, WorkFolder& work) {
  refuse_flags_for_screenshots(options, path, "a tile tree");
  return {Provenance::Kind::tree_tile, path, nullptr, nullptr,
          std::make_unique<TreeSource>(path, TreeSettings{options.step, options.origin, options.tile_size},
                                       work.journal())};
}

EarlierMasters earlier_masters(const Capture& capture, WorkFolder& work) {
  MasterStore* masters = work.masters();
  if (masters == nullptr) return {};
  const auto input = [masters, &capture](TileIndex tile) -> std::optional<Digest> {
    const std::optional<MasterLabel> label = masters->label_of({0, tile});
    if (!label || label->from.camera() != capture.grid.camera_of(tile)) return std::nullopt;
    return label->input;
  };
  const auto pixels = [masters, input](TileIndex tile) -> std::optional<TilePixels> {
    try {
      return input(tile) ? std::optional(masters->load({0, tile})) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;  // The walk reports it.
    }
  };
  return {input, pixels};
}

CropSettings crop_settings(const Input& input, const CropOptions& options) {
  return {input.screenshots->calibration.pitch, options.tile_size, options.origin,
          options.keeps_suspect ? nullptr : input.frames.get()};
}

}  // namespace

void correct(Input& input, const CropOptions& options, WorkFolder& work, const Run& run) {
  const Capture& capture = input.screenshots->capture;
  input.corrected = std::make_shared<CorrectedCapture>(
      CorrectedCapture::Inputs{capture, crop_settings(input, options), options.corrections,
                               extent_of(options.map), earlier_masters(capture, work), work.journal()},
      input.screenshots->calibration, run);
  input.source = {input.corrected, &input.corrected->source()};
}

Input open_screenshots(const fs::path& path, const CropOptions& options, WorkFolder& work, bool force,
                       const Run& run) {
  Input input{Provenance::Kind::screenshot, path,
              std::make_unique<CalibratedCapture>(set_up_capture(path, options, work, force, run))};
  input.frames = std::make_unique<FrameCheck>(input.screenshots->capture);
  if (options.corrections.any()) {
    correct(input, options, work, run);
  } else {
    input.source = std::make_shared<ScreenshotSource>(input.screenshots->capture,
                                                      crop_settings(input, options), work.journal());
  }
  return input;
}

Input open_input(const fs::path& path, const CropOptions& options, WorkFolder& work, bool force,
                 const Run& run) {
  if (fs::is_regular_file(path)) return open_picture(path, options, work, run.reporter);
  if (!fs::is_directory(path)) {
    throw Error(path, "there is no such folder or file",
                "Give a folder of screenshots, a tile tree or one picture");
  }
  if (const std::optional<fs::path> tree = TreeSource::find_in(path)) return open_tree(*tree, options, work);
  return open_screenshots(path, options, work, force, run);
}

}  // namespace tilewright

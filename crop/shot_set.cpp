#include "crop/shot_set.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/error.hpp"
#include "core/io/platform.hpp"
#include "core/text/text.hpp"

namespace tilewright {

std::optional<TileIndex> Capture::shot_before(TileIndex tile) const {
  const auto logged = log.find(lattice().camera_of(tile));
  const std::optional<NamedPosition> previous = logged != log.end() ? logged->second.previous : std::nullopt;
  return previous && lattice().holds(*previous) ? std::optional(lattice().tile_of(*previous)) : std::nullopt;
}

PixelRect Capture::place_in_frame(const Screenshot& shot, const PictureFile& file) const {
  const PixelSize size = file.size();
  if (!shot.is_crop && size != frame) {
    throw InputError(file.path(),
                     fmt::format("it is {} pixels and the others are {}", to_text(size), to_text(frame)),
                     "Shoot it again with the window at the same size");
  }
  // Shifts round down, also for a crop that is larger than the frame.
  return {(frame.width - size.width) >> 1, (frame.height - size.height) >> 1, size.width, size.height};
}

PerAxis<bool> Capture::compares_rims(PerAxis<Pixels> pitch) const {
  constexpr double narrow_share = 0.3;
  const PerAxis<bool> is_narrow{frame.width < (1 + narrow_share) * pitch.x.value,
                                frame.height < (1 + narrow_share) * pitch.z.value};
  const bool is_in_metres = files().naming.is_prefixed() && !files().naming.counts_cells && pitch.is_square();
  const bool has_crops =
      std::ranges::any_of(files().shots, [](const auto& entry) { return entry.second.is_crop; });
  return has_crops || (is_in_metres && !(is_narrow.x && is_narrow.z)) ? PerAxis<bool>{} : is_narrow;
}

}  // namespace tilewright

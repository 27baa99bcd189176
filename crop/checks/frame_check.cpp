#include "crop/checks/frame_check.hpp"

#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "core/error.hpp"
#include "core/image/image_matrix.hpp"
#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "crop/checks/neighbour_fit.hpp"

namespace tilewright {
namespace {

constexpr const char* remedy =
    "Shoot it again; `tilewright capture status -o PLAN` plans that. If it is right, add --keep-suspect";

/// The thresholds that make a screenshot suspect.
struct FrameCheckSettings {
  std::uint8_t max_black_level = 6;  ///< A pixel is black if no channel is brighter.
  double black_centre_share = 0.25;  ///< If more of the centre is black, the whole frame is decoded.
  double black_frame_share = 0.98;   ///< Under 1, since the editor may draw its cursor on a black frame.
  double position_divisor = 200;     ///< A camera may stand the step over this from its planned place.
  double min_neighbour_ncc = 0.8;    ///< The correlation with a neighbour that shows where a view belongs.
  double min_ncc_margin = 0.1;  ///< How much better the view must fit there than at its duplicate's place.
};
constexpr FrameCheckSettings frame_check;

double black_share(const Image& picture) {
  cv::Mat is_black;
  cv::inRange(as_matrix(picture), cv::Scalar::all(0), cv::Scalar::all(frame_check.max_black_level), is_black);
  return cv::mean(is_black)[0] / 255;
}

void require_planned_place(const Capture& capture, TileIndex camera, const std::filesystem::path& file) {
  const NamedPosition planned = capture.lattice().camera_of(camera);
  const auto logged = capture.log.find(planned);
  if (logged == capture.log.end()) return;
  const auto [x, z] = logged->second.position;
  const double position_error = std::hypot(x.value - planned.x, z.value - planned.z);
  if (position_error > capture.lattice().step.x / frame_check.position_divisor) {
    throw InputError(file,
                     fmt::format("{} says that its camera stood at {},{}", camera_log_name, x.value, z.value),
                     remedy);
  }
}

}  // namespace

PixelRect FrameCheck::centre_in(TileIndex camera, const PictureFile& file) const {
  const PixelRect place = capture_.place_in_frame(*capture_.picture_of(camera), file);
  const PixelRect window = Fingerprint::centre_window(capture_.frame).within(place);
  return window.lies_in(file.size()) ? window : PixelRect::covering(file.size());
}

void FrameCheck::check_file(TileIndex camera) const {
  const PictureFile file = capture_.file_of(camera);
  static_cast<void>(file.read(centre_in(camera, file)));
}

void FrameCheck::check(TileIndex camera) {
  const PictureFile file = capture_.file_of(camera);
  const PixelRect window = centre_in(camera, file);
  check(camera, file, file.read(window), window);
}

void FrameCheck::check(TileIndex camera, const PictureFile& file, const Image& decoded, PixelRect window) {
  require_planned_place(capture_, camera, file.path());
  const PixelRect wanted = centre_in(camera, file);
  const PixelRect within = wanted.within(window);
  const Image centre = within.lies_in(decoded.size()) ? decoded.cropped(within) : file.read(wanted);
  if (black_share(centre) > frame_check.black_centre_share &&
      black_share(file.read_all()) > frame_check.black_frame_share)
    throw InputError(file.path(), "it is black", remedy);

  const std::optional<Fingerprint> print = remember(camera, centre);
  if (print && print->is_textured()) require_own_view(camera, *print);
  const std::lock_guard lock(mutex_);
  passed_.insert(camera);
}

bool FrameCheck::has_passed(TileIndex camera) {
  const std::lock_guard lock(mutex_);
  return passed_.contains(camera);
}

void FrameCheck::require_own_view(TileIndex camera, const Fingerprint& print) {
  const auto repeat_of = [this](TileIndex repeat, TileIndex original, Copy copy) {
    const auto [x, z] = capture_.lattice().camera_of(original);
    return InputError(
        file_or_tombstone(repeat),
        fmt::format("it shows the same view as the screenshot at {},{}, {}", x, z,
                    copy == Copy::either ? "and either may be the repeat" : "so the camera had not moved"),
        remedy);
  };
  std::set others{camera.moved(0, -1), camera.moved(0, 1), camera.moved(-1, 0), camera.moved(1, 0)};
  if (const std::optional<TileIndex> before = capture_.shot_before(camera)) others.insert(*before);
  for (const TileIndex other : others) {
    if (!shows_same_view(print, other)) continue;
    const Copy copy = which_is_the_copy(camera, other, print);
    if (copy != Copy::this_one && capture_.picture_of(other) == nullptr) {
      const std::lock_guard lock(mutex_);
      doubted_tombstones_.emplace(other, repeat_of(other, camera, copy));
    }
    if (copy != Copy::the_other) throw repeat_of(camera, other, copy);
  }
}

std::filesystem::path FrameCheck::file_or_tombstone(TileIndex camera) const {
  const Screenshot& shot = capture_.files().shots.at(capture_.lattice().camera_of(camera));
  return capture_.files().folder / to_path(shot.file.empty() ? shot.tombstone : shot.file);
}

std::optional<Fingerprint::Top> FrameCheck::top(TileIndex camera) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = tops_.find(camera); known != tops_.end()) return known->second;
  }
  std::optional<Fingerprint::Top> found;
  try {
    if (capture_.picture_of(camera) != nullptr)
      found = Fingerprint::top_of(read_first_rows(capture_.path_of(camera), Fingerprint::top_rows));
  } catch (const InputError&) {
    // The file is damaged, which its own check reports, or has just been deleted.
  }
  const std::lock_guard lock(mutex_);
  return tops_.try_emplace(camera, found).first->second;
}

std::optional<Fingerprint> FrameCheck::remember(TileIndex camera, const Image& centre) {
  const std::optional<Fingerprint::Top> first_rows = top(camera);
  if (!first_rows) return std::nullopt;
  const Fingerprint print{*first_rows, Fingerprint::centre_of(centre)};
  const std::lock_guard lock(mutex_);
  return prints_[camera] = print;
}

std::optional<Fingerprint> FrameCheck::fingerprint(TileIndex camera) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = prints_.find(camera); known != prints_.end()) return known->second;
  }
  const auto shot = capture_.files().shots.find(capture_.lattice().camera_of(camera));
  if (shot == capture_.files().shots.end()) return std::nullopt;
  try {
    if (shot->second.file.empty())
      return parse_fingerprint(read_tombstone(file_or_tombstone(camera)).fingerprint);
    const PictureFile file = capture_.file_of(camera);
    return remember(camera, file.read(centre_in(camera, file)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool FrameCheck::shows_same_view(const Fingerprint& print, TileIndex other) {
  const std::optional<Fingerprint::Top> first_rows = top(other);
  if (first_rows && !Fingerprint::could_be_alike(print.top, *first_rows)) return false;
  const std::optional<Fingerprint> theirs = fingerprint(other);
  return theirs && print.is_same_textured_view_as(*theirs);
}

double FrameCheck::fit_with_neighbours(TileIndex camera, bool in_row, const Fingerprint& print) {
  const std::array row{std::pair(Towards::east, camera.moved(1, 0)),
                       std::pair(Towards::west, camera.moved(-1, 0))};
  const std::array column{std::pair(Towards::south, camera.moved(0, -1)),
                          std::pair(Towards::north, camera.moved(0, 1))};
  double best = 0;
  for (const auto& [side, other] : in_row ? row : column) {
    try {
      if (capture_.picture_of(other) == nullptr || shows_same_view(print, other)) continue;
      best = std::max(best, fit_with_neighbour(capture_.path_of(camera), capture_.path_of(other), side));
    } catch (const InputError&) {
      continue;
    }
  }
  return best;
}

/// Decides which of two screenshots of one view is the repeat. The view belongs where it lines up with the
/// neighbours to the side, or else to the camera that was shot first.
FrameCheck::Copy FrameCheck::which_is_the_copy(TileIndex camera, TileIndex duplicate,
                                               const Fingerprint& print) {
  const bool is_deleted = capture_.picture_of(duplicate) == nullptr;
  const bool in_row = camera.z != duplicate.z;
  const double own = fit_with_neighbours(camera, in_row, print);
  const double other = is_deleted ? 0 : fit_with_neighbours(duplicate, in_row, print);
  if (std::max(own, other) > frame_check.min_neighbour_ncc &&
      std::abs(own - other) > frame_check.min_ncc_margin)
    return own < other ? Copy::this_one : Copy::the_other;

  const bool follows = capture_.shot_before(camera) == duplicate;
  if (follows != (capture_.shot_before(duplicate) == camera))
    return follows ? Copy::this_one : Copy::the_other;
  // A duplicate that was deleted after this file arrived had already been compared with it.
  const auto date_of = [this](TileIndex tile) {
    return status_of(file_or_tombstone(tile)).value_or(FileStatus{}).modified;
  };
  return is_deleted && date_of(duplicate) > date_of(camera) ? Copy::this_one : Copy::either;
}

}  // namespace tilewright

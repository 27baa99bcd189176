#include "crop/frame_check.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/file_reader.hpp"
#include "core/image_matrix.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "crop/correlation_peak.hpp"
#include "crop/patch_match.hpp"

namespace tilewright {
namespace {

constexpr const char* remedy =
    "Shoot it again; `tilewright capture status -o PLAN` plans that. If it is right, add --keep-suspect";

double black_share(const Image& picture) {
  constexpr std::uint8_t darkest_ground = 6;
  cv::Mat is_black;
  cv::inRange(as_matrix(picture), cv::Scalar::all(0), cv::Scalar::all(darkest_ground), is_black);
  return cv::mean(is_black)[0] / 255;
}

void require_planned_place(const Capture& capture, TileIndex camera, const std::filesystem::path& file) {
  const CameraPosition planned = capture.grid.camera_of(camera);
  const auto logged = capture.log.find(planned);
  if (logged == capture.log.end()) return;
  const auto [x, z] = logged->second.position;
  const double astray =
      std::hypot(x.value - static_cast<double>(planned.x), z.value - static_cast<double>(planned.z));
  if (Metres{astray} > capture.grid.step_metres() / 200.0) {
    throw InputError(file,
                     fmt::format("{} says that its camera stood at {},{}", camera_log_name, x.value, z.value),
                     remedy);
  }
}

/// Small and grey. With `is_turned`, south is to the right.
cv::Mat1b overview(const std::filesystem::path& path, bool is_turned) {
  cv::Mat1b grey;
  cv::cvtColor(as_matrix(PictureFile(path).read_all()), grey, cv::COLOR_RGB2GRAY);
  while (grey.rows > 300) cv::pyrDown(grey, grey);
  return is_turned ? cv::Mat1b(grey.t()) : grey;
}

/// How well the right of one picture is found straight across in the next, by the best of a few patches.
double fit_along_row(const cv::Mat1b& left, const cv::Mat1b& right) {
  const int side = std::min(left.rows, left.cols) / 6;
  double best = 0;
  for (int x = (left.cols - side) / 2; left.size() == right.size() && side > 2 && x + side <= left.cols;
       x += side) {
    const cv::Rect patch(x, (left.rows - side) / 2, side, side);
    if (!has_texture(left(patch))) continue;
    const auto peak = find_peak(
        right(cv::Rect(0, patch.y - 2, x + side / 2, side + 4) & cv::Rect({}, right.size())), left(patch), 0);
    if (peak) best = std::max(best, peak->score);
  }
  return best;
}

}  // namespace

PixelRect FrameCheck::centre_in(TileIndex camera, const PictureFile& file) const {
  const PixelRect place = capture_.place_in_frame(*capture_.picture_of(camera), file);
  PixelRect window = Fingerprint::centre_window(capture_.frame);
  window.left -= place.left;
  window.top -= place.top;
  return window.lies_in(file.size()) ? window : PixelRect::covering(file.size());
}

void FrameCheck::check_file(TileIndex camera) const {
  const PictureFile file(capture_.path_of(camera));
  static_cast<void>(file.read(centre_in(camera, file)));
}

void FrameCheck::check(TileIndex camera) {
  const PictureFile file(capture_.path_of(camera));
  const PixelRect window = centre_in(camera, file);
  check(camera, file, file.read(window), window);
}

void FrameCheck::check(TileIndex camera, const PictureFile& file, const Image& decoded, PixelRect window) {
  require_planned_place(capture_, camera, file.path());
  const PixelRect wanted = centre_in(camera, file);
  const PixelRect within{wanted.left - window.left, wanted.top - window.top, wanted.width, wanted.height};
  const Image centre = within.lies_in(decoded.size()) ? decoded.cropped(within) : file.read(wanted);
  // The editor may draw its cursor on a black frame too.
  if (black_share(centre) > 0.25 && black_share(file.read_all()) > 0.98)
    throw InputError(file.path(), "it is black", remedy);

  const std::optional<Fingerprint> print = remember(camera, centre);
  if (!print || !print->is_textured()) return;
  for (const TileIndex other :
       {camera.moved(0, -1), camera.moved(0, 1), camera.moved(-1, 0), camera.moved(1, 0)}) {
    if (!is_twin(*print, other) || !is_the_copy(camera, other, *print)) continue;
    const auto [x, z] = capture_.grid.camera_of(other);
    throw InputError(
        file.path(),
        fmt::format("it shows the same view as the screenshot at {},{}, so the camera had not moved", x, z),
        remedy);
  }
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
    // It is damaged, which its own check reports, or has just been deleted.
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
  const auto shot = capture_.files.shots.find(capture_.grid.camera_of(camera));
  if (shot == capture_.files.shots.end()) return std::nullopt;
  try {
    if (shot->second.file.empty())
      return parse_fingerprint(note_in_marker(capture_.files.folder / to_path(shot->second.marker)));
    const PictureFile file(capture_.path_of(camera));
    return remember(camera, file.read(centre_in(camera, file)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool FrameCheck::is_twin(const Fingerprint& print, TileIndex other) {
  const std::optional<Fingerprint::Top> first_rows = top(other);
  if (first_rows && !Fingerprint::could_be_alike(print.top, *first_rows)) return false;
  const std::optional<Fingerprint> theirs = fingerprint(other);
  return theirs && print.is_same_textured_view_as(*theirs);
}

double FrameCheck::fit_with_neighbours(TileIndex camera, TileIndex sideways, const Fingerprint& print) {
  const bool is_turned = sideways.z != 0;
  double best = 0;
  for (const int side : {1, -1}) {
    const TileIndex other = camera.moved(side * sideways.x, side * sideways.z);
    try {
      if (capture_.picture_of(other) == nullptr || is_twin(print, other)) continue;
      const cv::Mat1b own = overview(capture_.path_of(camera), is_turned);
      const cv::Mat1b theirs = overview(capture_.path_of(other), is_turned);
      best = std::max(best, side > 0 ? fit_along_row(own, theirs) : fit_along_row(theirs, own));
    } catch (const InputError&) {
      continue;
    }
  }
  return best;
}

/// The view belongs where it lines up with the neighbours to the side. Failing those, it belongs to the
/// earlier file.
bool FrameCheck::is_the_copy(TileIndex camera, TileIndex twin, const Fingerprint& print) {
  constexpr double good_fit = 0.8;
  constexpr double clearly_better = 0.1;
  const std::optional<FileStatus> other_file =
      capture_.picture_of(twin) != nullptr ? status_of(capture_.path_of(twin)) : std::nullopt;
  const TileIndex sideways = camera.x == twin.x ? TileIndex{1, 0} : TileIndex{0, -1};
  const double own = fit_with_neighbours(camera, sideways, print);
  if (!other_file) return own < good_fit;  // The twin was checked before it was deleted.
  const double other = fit_with_neighbours(twin, sideways, print);
  if (std::max(own, other) > good_fit && std::abs(own - other) > clearly_better) return own < other;
  return std::pair(status_of(capture_.path_of(camera)).value_or(FileStatus{}).modified, camera) >
         std::pair(other_file->modified, twin);
}

}  // namespace tilewright

#include "crop/checks/neighbour_fit.hpp"

#include <opencv2/imgproc.hpp>

#include "core/image/formats/picture_file.hpp"
#include "crop/correlation.hpp"
#include "crop/grid/overlap_match.hpp"
#include "crop/pitch/patch_match.hpp"

namespace tilewright {
namespace {

/// A small grey copy of a picture. With `is_turned`, south is to the right.
cv::Mat1b overview(const std::filesystem::path& path, bool is_turned) {
  cv::Mat1b grey = grey_of(PictureFile(path).read_all(), /*is_turned=*/false);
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

double fit_with_neighbour(const std::filesystem::path& own, const std::filesystem::path& neighbour,
                          Towards side) {
  const bool is_turned = side == Towards::south || side == Towards::north;
  const cv::Mat1b ours = overview(own, is_turned);
  const cv::Mat1b theirs = overview(neighbour, is_turned);
  return side == Towards::east || side == Towards::south ? fit_along_row(ours, theirs)
                                                         : fit_along_row(theirs, ours);
}

}  // namespace tilewright

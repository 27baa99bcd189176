#pragma once

#include <opencv2/core.hpp>

#include "tests/support/files.hpp"

// Pictures are RGB matrices, read and written by stb and never by the code under test.
namespace test {

cv::Mat decode(const std::string& file, int channels = 3);
inline cv::Mat load(const fs::path& path) { return decode(read(path)); }

/// PNG, BMP, TGA or JPEG by the extension. The file is dated an hour back.
void save(const fs::path& path, const cv::Mat& picture);

/// Seeded detail at several scales, like land.
cv::Mat3b texture(int width, int height, int seed);

/// The greatest difference in any channel; 255 if the sizes differ.
double difference(const cv::Mat& a, const cv::Mat& b);

/// Screenshots of flat ground with a whole-pixel pitch, so that every tile's pixels are known exactly.
struct FlatCapture {
  int columns = 3;
  int rows = 3;
  int first_x = 0;  ///< The first camera, in metres.
  int first_z = 0;
  int step = 100;
  int pitch = 32;
  cv::Size size{96, 64};
  int seed = 1;
  mutable cv::Mat3b ground;  ///< Made on first use. It has a margin of half a screenshot.

  cv::Mat3b& whole_ground() const;
  [[nodiscard]] cv::Mat3b screenshot(int column, int row) const;
  /// The ground that the camera's cell covers.
  [[nodiscard]] cv::Mat3b cell(int column, int row) const;
  /// "eden_<x>_<z>".
  [[nodiscard]] std::string stem(int column, int row) const;
  void save_to(const fs::path& folder, const std::string& ending = ".png") const;
};

fs::path enfusion_tile(const fs::path& site, int lod, int x, int z, const std::string& extension = "png");

}  // namespace test

#pragma once

#include <functional>

#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {

/// A picture cut into a grid, as a capture tool or a tiler would. Rows count from the north here.
struct CutGrid {
  int columns = 3;
  int rows = 3;
  cv::Size frame{96, 64};
  cv::Size pitch{64, 48};
  int seed = 1;

  [[nodiscard]] cv::Mat3b ground() const {
    return texture((columns - 1) * pitch.width + frame.width, (rows - 1) * pitch.height + frame.height, seed);
  }

  /// The middles of the pictures, side by side.
  [[nodiscard]] cv::Mat3b map() const {
    return ground()(cv::Rect((frame.width - pitch.width) / 2, (frame.height - pitch.height) / 2,
                             columns * pitch.width, rows * pitch.height));
  }

  /// `name` gives a picture's path in `folder` from its column and row.
  void save_to(const fs::path& folder, const std::function<std::string(int, int)>& name) const {
    const cv::Mat3b whole = ground();
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row)
        save(folder / name(column, row), whole(cv::Rect({column * pitch.width, row * pitch.height}, frame)));
    }
  }
};

/// Tests that compare a whole lossless site with the picture that its source was cut from.
class MosaicTest : public ProgramTest {
 protected:
  Json build(const std::string& source, const Arguments& options = {}, const std::string& site = "site") {
    return ok(Arguments{"build", source, site, "--format", "png"} + options);
  }

  cv::Mat mosaic(const std::string& site = "site") {
    fs::remove(dir / "mosaic.png");
    ok({"export", "mosaic", site, "--lod", "0", "-o", "mosaic.png"});
    return load(dir / "mosaic.png");
  }

  [[nodiscard]] Json manifest(const std::string& site = "site") const {
    return read_json(dir / site / "map.json");
  }

  void clear(std::initializer_list<const char*> names = {"shots", "site", "site.work"}) const {
    for (const char* name : names) fs::remove_all(dir / name);
  }
};

}  // namespace test

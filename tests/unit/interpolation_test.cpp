#include "core/interpolation.hpp"

#include <gtest/gtest.h>

namespace tilewright {
namespace {

TEST(Interpolation, GivesAPlaneBackAndRepeatsItsEdges) {
  const auto at = [](double x, double y) {
    return bilinear<double>(Interval::around(x, 4), Interval::around(y, 3), [](int column, int row) {
      EXPECT_TRUE(column >= 0 && column < 4 && row >= 0 && row < 3) << column << ',' << row;
      return 2 * column + 10 * row;
    });
  };
  EXPECT_EQ(at(1.25, 0.5), 7.5);
  EXPECT_EQ(at(3, 2), 26);
  EXPECT_EQ(at(-5, 9), 20);
}

}  // namespace
}  // namespace tilewright

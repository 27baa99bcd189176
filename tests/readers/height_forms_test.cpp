#include <fmt/core.h>

#include "tests/support/island.hpp"
#include "tests/support/made_files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"
#include "world/terrain/heights.hpp"

namespace test {
namespace {

class HeightForms : public ProgramTest {
 protected:
  struct Warnings : tilewright::Reporter {
    void warn(const std::string& message) override { text += message + '\n'; }
    std::string text;
  };

  /// Reads a file for `map`, and leaves the result in `heights` and `warnings`.
  void take(const std::string& name, const std::string& file, std::optional<double> scale = {}) {
    write(dir / name, file);
    Warnings reporter;
    heights = tilewright::read_heights({dir / name, scale}, map, reporter).value();
    warnings = reporter.text;
  }

  static constexpr double none = -1e9;
  [[nodiscard]] double at(double x, double z) const {
    return heights.at({{x}, {z}}).value_or(tilewright::Metres{none}).value;
  }

  /// At the centres of the map's quarters, row by row from the north.
  [[nodiscard]] std::vector<double> quarters() const {
    const double west = map.origin.x.value;
    const double south = map.origin.z.value;
    return {at(west + 50, south + 150), at(west + 150, south + 150), at(west + 50, south + 50),
            at(west + 150, south + 50)};
  }

  void refused(const std::string& name, const std::string& file, const std::vector<std::string>& words) {
    write(dir / name, file);
    fails(1, {"export", "boundary", "--extent", "200", "--heights", name, "--height-scale", "1"}, words);
  }

  static std::string grid(const std::string& rest, int west = 0) {
    return fmt::format("ncols 2\nnrows 2\nxllcorner {}\nyllcorner 0\ncellsize 100\n{}\n", west, rest);
  }

  std::string png(const cv::Mat& levels) {
    save(dir / "made.png", levels);
    return read(dir / "made.png");
  }

  static std::string iff(const std::string& tag, const std::string& content) {
    const auto chunk = [](const std::string& name, const std::string& bytes) {
      return name + made::high_first(static_cast<int>(bytes.size()), 4) + bytes;
    };
    return chunk("FORM", "TERR" + chunk("VERS", made::low_first(7, 4)) + chunk(tag, content));
  }

  tilewright::Extent map{{200}, {200}, {}};
  tilewright::Heights heights;
  std::string warnings;
  const std::vector<double> rising{10, 20, 30, 40.5};
  const std::vector<double> with_gap{10, 20, 30, none};
};

TEST_F(HeightForms, FilesWithoutAPositionCoverTheMapWhereverItStarts) {
  map.origin = {{-500}, {1000}};
  const std::vector<std::tuple<std::string, std::string, std::optional<double>>> forms{
      {"float.tif", made::tiff<float>(2, 2, {10, 20, 30, 40.5}), {}},
      {"unsigned.tif", made::tiff<std::uint16_t>(2, 2, {10'240, 20'480, 30'720, 41'472}), 1. / 1024},
      {"signed.tif", made::tiff<std::int16_t>(2, 2, {20, 40, 60, 81}), 0.5},
      {"grey.png", png(cv::Mat1b({2, 2}, {20, 40, 60, 81})), 0.5},
      {"bare.R16", made::packed<std::uint16_t>({1280, 2560, 3840, 5184}), 1. / 128}};
  for (const auto& [name, file, scale] : forms) {
    take(name, file, scale);
    EXPECT_EQ(quarters(), rising) << name;
    EXPECT_EQ(warnings, "") << name;
    EXPECT_EQ(tilewright::holds_levels(dir / name), scale.has_value()) << name;
    fails(2, {"query", "place", "--from", "1,1", "--method", "safe", "--heights", name},
          {scale ? "--height-scale" : "--extent"});
  }
  take("a.asc", grid("10 20 30 40.5"));
  EXPECT_FALSE(tilewright::holds_levels(dir / "a.asc"));
}

TEST_F(HeightForms, OneMoreThanAPowerOfTwoAreVertices) {
  map = {{1001}, {500.5}, {}};
  std::vector<std::uint16_t> ramp(33 * 17);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<std::uint16_t>(i % 33);
  for (const auto& [name, file] :
       {std::pair{"a.r16", made::packed(ramp)}, {"a.tif", made::tiff(33, 17, ramp)}}) {
    take(name, file, 1001. / 32);
    for (const double x : {0., 100., 1001.}) EXPECT_NEAR(at(x, 10), x, 0.001) << name;
  }
}

TEST_F(HeightForms, AGeoTiffLiesWhereItsTagsSay) {
  const auto keys = [](std::uint16_t model, std::uint16_t raster) {
    return made::shorts({1, 1, 0, 2, 1024, 0, 1, model, 1025, 0, 1, raster});
  };
  const auto tied = [&](double x, double y, const made::Tag& directory) {
    return made::tiff<float>(2, 2, {10, 20, 30, 40.5},
                             {{33550, made::doubles({100, 100, 0})},
                              {33922, made::doubles({0, 0, 0, x, y, 0})},
                              {34735, directory}});
  };
  const auto from_south = [](double shear) {
    return made::tiff<float>(
        2, 2, {30, 40.5, 10, 20},
        {{34264, made::doubles({100, shear, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1})}});
  };
  map = {{180}, {180}, {}};
  for (const std::string& file :
       {tied(0, 200, keys(1, 1)), tied(50, 150, keys(1, 2)), tied(200'000, 200, keys(1, 1)), from_south(0)}) {
    take("a.tif", file);
    EXPECT_EQ(quarters(), rising);
  }
  map = {{200}, {200}, {}};
  take("a.tif", tied(14, 50, keys(2, 1)));
  EXPECT_EQ(quarters(), rising);
  EXPECT_THAT(warnings, testing::HasSubstr("degrees"));
  refused("a.tif", from_south(5), {"rotated"});
}

TEST_F(HeightForms, XyzLinesComeInAnyOrderAndDialect) {
  for (const char* text :
       {"50 150 10\n150 150 20\n50 50 30\n150 50 40.5\n",
        "# Exported 2026\r\n150\t50\t40.5\r\n50\t50\t30\r\n\r\n50\t150\t10\r\n150\t150\t20",
        "X,Y,Z\n50,150,10\n150,150,20\n50,50,30\n150,50,40.5\n",
        "id;height (m);z;x\n1;10;150;50\n2;20;150;150\n3;30;50;50\n4;40,5;50;150\n",
        "200050.0 150.0 10\n200150.0 150.0 20\n200050.0 50.0 30\n200150.0 50.0 40.5\n"}) {
    take("a.xyz", text);
    EXPECT_EQ(quarters(), rising) << text;
  }
  take("a.xyz", "50 150 10\n150 150 20\n50 50 30\n");
  EXPECT_EQ(quarters(), with_gap);

  std::string thirds;
  for (int i = 0; i < 2000; ++i)
    thirds += fmt::format("{:.2f} {} {}\n", std::floor(i / 2.0) * 10 / 3, i % 2, i / 2);
  take("a.xyz", thirds);
  EXPECT_NEAR(at(2000, 0), 600, 0.01);

  refused("a.xyz", "0 0 1\n10 0 2\n25 7 3\n0 7 4\n", {"a.xyz", "not a regular grid"});
  refused("a.xyz", "0 0 1\n1 1 2\n0 0 3\n", {"line 3", "second height"});
  refused("a.xyz", "0 0 1\n1 0 2\n0 1 3\n1 1", {"line 4", "three numbers"});
  refused("a.xyz", "0 0 1,250\n1 0 2\n0 1 3\n", {"line 1", "decimals or thousands"});
}

TEST_F(HeightForms, EveryUsualSpellingOfNoDataIsAGap) {
  for (const std::string word :
       {"-9999", "-9999.00", "nan", "-nan", "NaN", "-1.#IND", "NA", "*", "-3.4e38", "3.4028235e+38",
        "-1.7976931348623157e308", "-32768", "-32767", "-99999", "-2147483648", "65535"}) {
    take("a.asc", grid("10 20 30 " + word));
    EXPECT_EQ(quarters(), with_gap) << word;
    take("a.xyz", "50 150 10\n150 150 20\n50 50 30\n150 50 " + word);
    EXPECT_EQ(quarters(), with_gap) << word;
  }
  take("a.asc", grid("NODATA_value 0\n10 20 30 0"));
  EXPECT_EQ(quarters(), with_gap);
  take("a.tif", made::tiff<float>(2, 2, {10, 20, 30, -1.1F}, {{42113, made::ascii("-1.1")}}));
  EXPECT_EQ(quarters(), with_gap);
  take("a.tif", made::tiff<std::int16_t>(2, 2, {10, 20, 30, -32'768}), 1);
  EXPECT_EQ(quarters(), with_gap);
  take("a.png", png(cv::Mat2b({2, 2}, {{10, 255}, {20, 255}, {30, 255}, {0, 0}})), 1);
  EXPECT_EQ(quarters(), with_gap);

  take("a.asc", grid("NODATA_value -32768\n-9990 -9999 -10010 0"), 0.01);
  EXPECT_NEAR(at(150, 150), -99.99, 0.001) << "a seabed in centimetres";
}

TEST_F(HeightForms, AReforgerTerrainIsJoinedFromItsTiles) {
  // Three tiles by two, each of four cells of 10 m. The level is the column plus a hundred times the row.
  const std::string terr =
      iff("HEAD", made::packed<std::uint32_t>({13, 9, 3, 2}) + made::packed<float>({10, 0.5, -20, 0}));
  for (int tile = 0; tile < 6; ++tile) {
    std::vector<std::uint16_t> levels(25);
    for (int i = 0; i < 25; ++i)
      levels[i] = static_cast<std::uint16_t>(tile % 3 * 4 + i % 5 + 100 * (tile / 3 * 4 + i / 5));
    write(dir / fmt::format(".Data/Isle_{}.ttile", tile), iff("HGHT", made::packed(levels)));
  }
  map = {{120}, {80}, {{1000}, {-40}}};
  take("Isle.terr", terr);
  EXPECT_EQ(warnings, "");
  for (const auto& [x, z] : {std::pair{0., 0.}, {120., 80.}, {95., 15.}, {40., 65.}})
    EXPECT_NEAR(at(1000 + x, z - 40), (x / 10 + 100 * z / 10) * 0.5 - 20, 0.001);
  EXPECT_FALSE(tilewright::holds_levels(dir / "Isle.terr"));

  refused("one.ttile", read(dir / ".Data/Isle_0.ttile"), {"one tile"});
  fs::resize_file(dir / ".Data/Isle_4.ttile", 50);
  refused("Isle.terr", terr, {"Isle_4.ttile", "cut off"});
  fs::remove_all(dir / ".Data");
  refused("Isle.terr", terr, {"Isle_0.ttile", "missing", "hidden .Data"});
}

TEST_F(HeightForms, HeightsThatMissTheMapAreReported) {
  take("a.asc", grid("1 2 3 4", 100));
  EXPECT_THAT(warnings, testing::HasSubstr("cover only 50% of the map"));
  take("a.asc", grid("nan nan nan nan"));
  EXPECT_THAT(warnings, testing::HasSubstr("no data"));

  write(dir / "far.asc", grid("1 2 3 4", 500'000));
  FlatCapture{}.save_to(dir / "shots");
  const std::string read_thrice =
      run({"build", "shots", "painted", "--pitch", "32", "--extent", "300", "--heights", "far.asc",
           "--paint-sea", "--skip-sea", "--shade", "auto"})
          .err;
  EXPECT_THAT(read_thrice, testing::HasSubstr("miss the map"));
  EXPECT_EQ(read_thrice.find("miss the map"), read_thrice.rfind("miss the map"));
  for (const Arguments& command :
       std::vector<Arguments>{{"export", "boundary", "--extent", "200"},
                              {"capture", "plan", "--extent", "200", "-o", "plan.txt"},
                              {"build", "shots", "site", "--pitch", "32"}}) {
    EXPECT_THAT(run(command + Arguments{"--heights", "far.asc", "-q"}).err,
                testing::HasSubstr("far.asc miss the map"));
  }
}

TEST_F(HeightForms, WhatHoldsNoHeightsIsNamed) {
  refused("a.png", png(texture(8, 8, 1)), {"in colour", "grey"});
  refused("a.tif", made::tiff<double>(2, 2, {1, 2, 3, 4}), {"64-bit floats", "-ot Float32"});
  refused("a.gif", "GIF89a", {"GIF", "16-bit PNG"});
  refused("a.r16", std::string(2 * 7, 'x'), {"7 16-bit samples", "no grid"});
  std::string high_first;
  for (int i = 0; i < 64; ++i) high_first += made::high_first(240 + 3 * i, 2);
  take("a.r16", high_first, 1);
  EXPECT_THAT(warnings, testing::HasSubstr("byte order"));
}

class TwoFilesOfHeights : public IslandTest {};

TEST_F(TwoFilesOfHeights, TheScaleOfOneIsNotAppliedToAnotherInMetres) {
  simulate({"--grid", "3x3", "--size", "480x270"});
  save(dir / "levels.png", cv::Mat1b(8, 8, 100));
  const Arguments relief{"--extent", "300", "--relief", "shots/heights.asc"};
  build("alone", relief);
  build("site", relief + Arguments{"--heights", "levels.png", "--height-scale", "0.1"});
  EXPECT_EQ(difference(map_of("site"), map_of("alone")), 0);
}

}  // namespace
}  // namespace test

#include <zlib.h>

#include <opencv2/imgproc.hpp>

#include "core/image/formats/picture_file.hpp"
#include "tests/support/made_files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

class PictureKinds : public ProgramTest {
 protected:
  static constexpr int side = 32;
  const cv::Vec3b background{39, 49, 50};
  const cv::Rect north_west{0, 0, side / 2, side / 2};

  /// Four colours, so that every turn and mirror differs.
  static cv::Mat3b quarters(int width = side) {
    const cv::Mat3b four = (cv::Mat3b(2, 2) << cv::Vec3b(200, 40, 40), cv::Vec3b(40, 160, 60),
                            cv::Vec3b(40, 60, 200), cv::Vec3b(220, 200, 40));
    cv::Mat3b picture;
    cv::resize(four, picture, {width, side}, 0, 0, cv::INTER_NEAREST);
    return picture;
  }

  [[nodiscard]] cv::Mat3b without_north_west() const {
    cv::Mat3b picture = quarters();
    picture(north_west) = background;
    return picture;
  }

  /// The samples that `bands` gives for each pixel of the quarters.
  template <typename Sample, typename Bands>
  static std::vector<Sample> samples(Bands bands) {
    std::vector<Sample> all;
    for (const cv::Vec3b& pixel : quarters()) {
      for (const double value : bands(cv::Vec3d(pixel))) all.push_back(static_cast<Sample>(value));
    }
    return all;
  }
  static bool is_red(cv::Vec3d pixel) { return pixel[0] == 200; }

  std::string encoded(const cv::Mat& picture, const std::string& extension) {
    save(dir / ("encoded" + extension), picture);
    return read(dir / ("encoded" + extension));
  }

  void vips(const Arguments& arguments) {
    ASSERT_EQ(Process(dir.path, Arguments{"vips"} + arguments).wait().code, 0);
  }

  /// The map that a picture gives. What the build said is left in `messages`.
  cv::Mat map_of(const std::string& name, const std::string& file, const std::string& extent = "32") {
    write(dir / name, file);
    fs::remove_all(dir / "site");
    const Outcome outcome =
        run({"build", name, "site", "--extent", extent, "--format", "png", "--one-shot", "-q"});
    messages = outcome.err;
    if (outcome.code != 0) throw std::runtime_error(outcome.err);
    ok({"export", "mosaic", "site", "-o", "mosaic.png"});
    return load(dir / "mosaic.png");
  }

  /// As a screenshot or a tile is read.
  cv::Mat pixels_of(const std::string& name, const std::string& file,
                    tilewright::Alpha alpha = tilewright::Alpha::ignore) {
    write(dir / name, file);
    tilewright::Image image = tilewright::PictureFile(dir / name).read_all(alpha);
    EXPECT_EQ(tilewright::probe_picture_size(dir / name), image.size());
    return cv::Mat(image.height(), image.width(), CV_8UC(image.channels()), image.at(0, 0)).clone();
  }

  bool passes_through(const std::string& file) {
    write(dir / "tile.jpg", file);
    return tilewright::PictureFile(dir / "tile.jpg").can_pass_through();
  }

  std::string refusal(const std::string& name, const std::string& file) {
    write(dir / name, file);
    const Outcome outcome = run({"build", name, "site", "--extent", "32", "--one-shot"});
    EXPECT_EQ(outcome.code, 1) << name;
    return outcome.err;
  }

  static std::string exif(int orientation) {
    return made::tagged("", {{274, made::shorts({static_cast<std::uint16_t>(orientation)})}});
  }
  static std::string with_exif(std::string jpeg, int orientation) {
    const std::string block = std::string("Exif\0\0", 6) + exif(orientation);
    return jpeg.insert(2, "\xFF\xE1" + made::high_first(static_cast<int>(block.size()) + 2, 2) + block);
  }
  static std::string with_chunk(std::string png, const std::string& body) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return png.insert(33, made::high_first(static_cast<int>(body.size()) - 4, 4) + body +
                              made::high_first(static_cast<std::int64_t>(crc), 4));
  }

  /// `more` is the rest of the header, and the palette.
  static std::string bmp(cv::Size size, int bits, int compression, int length, const std::string& more,
                         const std::string& rows) {
    using made::low_first;
    return "BM" + low_first(0, 8) + low_first(54 + static_cast<int>(more.size()), 4) + low_first(length, 4) +
           low_first(size.width, 4) + low_first(size.height, 4) + low_first(1, 2) + low_first(bits, 2) +
           low_first(compression, 4) + std::string(20, '\0') + more + rows;
  }

  std::string messages;
};

TEST_F(PictureKinds, EveryOrientationIsApplied) {
  const cv::Mat3b upright = quarters(2 * side);
  // For each value of the tag: whether rows are stored as columns, and how the picture is mirrored before
  // that.
  constexpr int unmirrored = 2;
  const std::vector<std::pair<bool, int>> storage{{false, unmirrored}, {false, 1}, {false, -1}, {false, 0},
                                                  {true, unmirrored},  {true, 1},  {true, -1},  {true, 0}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    const auto [is_transposed, mirror] = storage[orientation - 1];
    cv::Mat stored = upright.clone();
    if (mirror != unmirrored) cv::flip(upright, stored, mirror);
    if (is_transposed) stored = stored.t();
    const std::string tiff =
        made::tiff(stored.cols, stored.rows, std::vector<std::uint8_t>(stored.reshape(1, 1)),
                   {{274, made::shorts({static_cast<std::uint16_t>(orientation)})}});
    const std::string jpeg = with_exif(encoded(stored, ".jpg"), orientation);
    EXPECT_EQ(difference(map_of("map.tif", tiff, "64x32"), upright), 0);
    EXPECT_LE(difference(map_of("map.jpg", jpeg, "64x32"), upright), 3);
    EXPECT_EQ(difference(pixels_of("shot.tif", tiff), upright), 0);
    EXPECT_LE(difference(pixels_of("shot.jpg", jpeg), upright), 3);
    EXPECT_EQ(
        difference(pixels_of("shot.png", with_chunk(encoded(stored, ".png"), "eXIf" + exif(orientation))),
                   upright),
        0);
    EXPECT_EQ(passes_through(jpeg), orientation == 1);
  }
}

TEST_F(PictureKinds, OnlyOnePicturesProfileIsAppliedAndSrgbChangesNothing) {
  save(dir / "plain.png", quarters());
  vips({"icc_transform", "plain.png", "p3.png", "p3", "--input-profile", "srgb"});
  const std::string p3 = read(dir / "p3.png");
  ASSERT_GT(difference(decode(p3), quarters()), 10);
  EXPECT_LE(difference(map_of("map.png", p3), quarters()), 3);
  EXPECT_EQ(difference(pixels_of("shot.png", p3), decode(p3)), 0);

  save(dir / "land.png", texture(side, side, 1));
  vips({"pngsave", "land.png", "srgb.png", "--profile", "srgb"});
  EXPECT_EQ(difference(map_of("map.png", read(dir / "srgb.png")), texture(side, side, 1)), 0);

  const auto rgb = samples<std::uint8_t>([](cv::Vec3d p) { return std::vector{p[0], p[1], p[2]}; });
  EXPECT_EQ(
      difference(map_of("map.tif", made::tiff(side, side, rgb, {{34675, {7, 200, std::string(200, 'x')}}})),
                 quarters()),
      0);
  EXPECT_THAT(messages, testing::HasSubstr("colour profile"));
}

TEST_F(PictureKinds, OnlyABandTaggedAsAlphaIsAlpha) {
  const auto four = samples<std::uint8_t>([](cv::Vec3d p) {
    return std::vector{p[0], p[1], p[2], is_red(p) ? 0. : 255.};
  });
  EXPECT_EQ(difference(map_of("a.tif", made::tiff(side, side, four, {{338, made::shorts({0})}})), quarters()),
            0);
  EXPECT_THAT(messages, testing::HasSubstr("1 band"));
  EXPECT_EQ(difference(map_of("a.tif", made::tiff(side, side, four, {{338, made::shorts({2})}})),
                       without_north_west()),
            0);
  EXPECT_EQ(messages, "");

  const auto five = samples<std::uint16_t>([](cv::Vec3d p) {
    return std::vector{p[0] * 257, p[1] * 257, p[2] * 257, 9000., is_red(p) ? 0. : 65'535.};
  });
  EXPECT_EQ(difference(map_of("a.tif", made::tiff(side, side, five, {{338, made::shorts({0, 2})}})),
                       without_north_west()),
            0);

  const auto three = samples<std::uint8_t>([](cv::Vec3d p) { return std::vector{p[0], p[1], p[2]}; });
  const made::Tags as_grey{{262, made::shorts({1})}, {338, made::shorts({0, 0})}};
  EXPECT_EQ(difference(map_of("a.tif", made::tiff(side, side, three, as_grey)), quarters()), 0);
}

TEST_F(PictureKinds, CmykAndFloatsGiveTheirColours) {
  // Colours that a press can print.
  const cv::Mat muted = quarters() / 2 + cv::Scalar::all(70);
  save(dir / "muted.png", muted);
  vips({"icc_transform", "muted.png", "cmyk.tif[strip]", "cmyk", "--input-profile", "srgb", "--depth", "16"});
  EXPECT_LE(difference(map_of("a.tif", read(dir / "cmyk.tif")), muted), 16);
  for (const double white : {1, 255, 65'535}) {
    const auto floats = samples<float>([&](cv::Vec3d p) {
      p *= white / 255;
      return std::vector{p[0], p[1], p[2]};
    });
    EXPECT_EQ(difference(map_of("a.tif", made::tiff(side, side, floats)), quarters()), 0) << white;
  }
  vips({"icc_transform", "muted.png", "cmyk.jpg", "cmyk", "--input-profile", "srgb"});
  EXPECT_FALSE(passes_through(read(dir / "cmyk.jpg")));
}

TEST_F(PictureKinds, NoDataIsNotCaptured) {
  const auto with = [](double blank, double scale) {
    return [=](cv::Vec3d p) {
      return is_red(p) ? std::vector(3, blank) : std::vector{p[0] * scale, p[1] * scale, p[2] * scale};
    };
  };
  const auto no_data = [](const char* value) { return made::Tags{{42113, made::ascii(value)}}; };
  std::vector<std::uint16_t> palette(3 * 256);
  for (const cv::Vec3b& pixel : quarters()) {
    for (int band = 0; band < 3; ++band)
      palette[256 * band + pixel[1]] = static_cast<std::uint16_t>(257 * pixel[band]);
  }
  for (const std::string& file :
       {made::tiff(side, side, samples<std::uint8_t>(with(255, 1)), no_data("255")),
        // The other quarters have one band at this value, and stay.
        made::tiff(side, side, samples<std::uint8_t>(with(40, 1)), no_data("40")),
        made::tiff(side, side, samples<std::uint16_t>(with(0, 257)), no_data("0")),
        made::tiff(side, side, samples<std::int16_t>(with(-9999, 1)), no_data("-9999")),
        made::tiff(side, side, samples<float>(with(3.4e38, 1. / 255)), no_data("3.4e+38")),
        made::tiff(side, side, samples<float>(with(NAN, 1. / 255)), no_data("nan")),
        made::tiff(side, side, samples<std::uint8_t>([](cv::Vec3d p) { return std::vector{p[1]}; }),
                   {{262, made::shorts({3})}, {320, made::shorts(palette)}, {42113, made::ascii("40")}})}) {
    EXPECT_EQ(difference(map_of("a.tif", file), without_north_west()), 0) << messages;
  }

  const std::string keyed =
      with_chunk(encoded(quarters(), ".png"), std::string("tRNS\0\xC8\0\x28\0\x28", 10));
  EXPECT_EQ(difference(pixels_of("shot.png", keyed), quarters()), 0);
  const cv::Mat tile = pixels_of("tile.png", keyed, tilewright::Alpha::keep);
  ASSERT_EQ(tile.channels(), 4);
  EXPECT_EQ(cv::mean(tile)[3], 255 * 0.75);
}

TEST_F(PictureKinds, BmpAndTgaKeepTheirAlphaUnlessItIsPadding) {
  cv::Mat4b picture;
  cv::cvtColor(quarters(), picture, cv::COLOR_RGB2RGBA);
  picture(north_west) = cv::Vec4b(200, 40, 40, 0);
  const cv::Mat padded = picture.mul(cv::Scalar(1, 1, 1, 0));
  const auto as_bmp = [](const cv::Mat& rgba, int compression) {
    cv::Mat bgra;
    cv::cvtColor(rgba, bgra, cv::COLOR_RGBA2BGRA);
    const std::string masks = made::packed<std::uint32_t>({0xFF0000, 0xFF00, 0xFF, 0xFF000000});
    return bmp({side, -side}, 32, compression, 56, masks, made::packed<std::uint8_t>(bgra.reshape(1, 1)));
  };
  EXPECT_EQ(difference(map_of("a.tga", encoded(picture, ".tga")), without_north_west()), 0);
  EXPECT_EQ(difference(map_of("a.tga", encoded(padded, ".tga")), quarters()), 0);
  EXPECT_EQ(difference(pixels_of("shot.tga", encoded(picture, ".tga")), quarters()), 0);
  for (const int compression : {0, 3}) {
    EXPECT_EQ(difference(map_of("a.bmp", as_bmp(picture, compression)), without_north_west()), 0);
    EXPECT_EQ(difference(map_of("a.bmp", as_bmp(padded, compression)), quarters()), 0);
    EXPECT_EQ(difference(pixels_of("shot.bmp", as_bmp(picture, compression)), quarters()), 0);
  }

  cv::Mat mirrored;
  cv::flip(quarters(), mirrored, 1);
  std::string from_right = encoded(mirrored, ".tga");
  from_right[17] |= 0x10;
  EXPECT_EQ(difference(pixels_of("shot.tga", from_right), quarters()), 0);
}

TEST_F(PictureKinds, RunsOfABmpAreExpanded) {
  const std::string palette = made::packed<std::uint32_t>({0x000000, 0x010101, 0x020202, 0x030303});
  cv::Mat expected;
  cv::cvtColor(cv::Mat1b({3, 5}, {0, 0, 0, 3, 3, 2, 0, 0, 0, 0, 1, 1, 1, 2, 3}), expected,
               cv::COLOR_GRAY2RGB);
  // From the bottom: a run, literal pixels with their padding, an end of row, a pixel, a jump, a run, the
  // end.
  const std::string of_8 =
      bmp({5, 3}, 8, 1, 40, palette,
          made::packed<std::uint8_t>({2, 1, 0, 3, 1, 2, 3, 0, 0, 0, 1, 2, 0, 2, 2, 1, 2, 3, 0, 1}));
  const std::string of_4 =
      bmp({5, 3}, 4, 2, 40, palette,
          made::packed<std::uint8_t>({0, 5, 0x11, 0x12, 0x30, 0, 0, 0, 2, 0x20, 0, 2, 1, 1, 2, 0x33, 0, 1}));
  EXPECT_EQ(difference(pixels_of("a.bmp", of_8), expected), 0);
  EXPECT_EQ(difference(pixels_of("a.bmp", of_4), expected), 0);
  EXPECT_THAT(refusal("a.bmp", of_8.substr(0, of_8.size() - 7)), testing::HasSubstr("cut off"));
}

TEST_F(PictureKinds, OnePictureMayBeABmpLargerThanAScreenshot) {
  constexpr int width = 16'416;
  const std::string rows = std::string(width / 16, '\xFF') + std::string(width / 16, '\0');
  std::string all_rows;
  for (int y = 0; y < 8; ++y) all_rows += rows;
  write(dir / "wide.bmp",
        bmp({width, 8}, 1, 0, 40, made::packed<std::uint32_t>({0x0000C8, 0xC80000}), all_rows));
  ok({"build", "wide.bmp", "site", "--extent", "16416x8", "--format", "png", "--tile-size", "64"});
  ok({"export", "mosaic", "site", "--lod", "0", "-o", "mosaic.png"});
  cv::Mat3b expected(8, width, cv::Vec3b(0, 0, 200));
  expected.colRange(0, width / 2) = cv::Vec3b(200, 0, 0);
  EXPECT_EQ(difference(load(dir / "mosaic.png"), expected), 0);

  EXPECT_THAT(refusal("huge.bmp", bmp({30'000, 30'000}, 24, 0, 40, "", rows)),
              testing::AllOf(testing::HasSubstr("500 million"), testing::HasSubstr("PNG or TIFF")));
}

TEST_F(PictureKinds, HarmlessJpegWarningsPassAndDamageDoesNot) {
  const std::string sound = encoded(texture(256, 256, 1), ".jpg");
  const std::size_t scan = sound.find("\xFF\xDA");
  std::string padded = sound;
  padded.insert(sound.find("\xFF\xDB"), "xy");
  std::string odd_scan = sound;
  odd_scan[scan + 12] = 0;  // The last coefficient, which a sequential JPEG has no use for.
  const cv::Mat expected = pixels_of("sound.jpg", sound);
  for (const std::string& file : {padded, odd_scan}) {
    EXPECT_EQ(difference(map_of("map.jpg", file), expected), 0);
    EXPECT_EQ(difference(pixels_of("shot.jpg", file), expected), 0);
    const std::string first_half = file.substr(0, file.size() / 2);
    for (const std::string& damaged : {first_half, first_half + "\xFF\xD9"})
      EXPECT_THAT(refusal("map.jpg", damaged), testing::HasSubstr("damaged or cut off"));
  }

  vips({"jpegsave", "sound.jpg", "progressive.jpg", "--interlace"});
  std::string progressive = read(dir / "progressive.jpg");
  const cv::Mat unpadded = pixels_of("shot.jpg", progressive);
  progressive.insert(progressive.size() - 2, std::string(40, '\0'));
  EXPECT_EQ(difference(map_of("map.jpg", progressive), unpadded), 0);
}

TEST_F(PictureKinds, AKindThatIsNotReadIsNamedAndNotCalledDamaged) {
  const std::vector<std::uint8_t> rgb(3 * side * side);
  const made::Tag offsets = made::shorts({8, 8 + 1024, 8 + 2048});
  const made::Tag lengths = made::shorts({1024, 1024, 1024});
  std::string lossless = encoded(quarters(), ".jpg");
  lossless[lossless.find("\xFF\xC0") + 1] = '\xC7';
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"a.gif", "GIF89a", "GIF"},
      {"a.psd", "8BPS", "Photoshop"},
      {"a.png", "DDS |", "DDS"},
      {"a.exr", "\x76\x2F\x31\x01", "EXR"},
      {"a.heic", made::high_first(24, 4) + "ftypheic", "HEIC"},
      {"a.paa", "\x01\xFFGGATCGVA", "ImageToPAA"},
      {"a.jpg", lossless, "kind of JPEG"},
      {"a.bmp", bmp({side, side}, 0, 5, 40, "", "\x89PNG"), "compression number 5"},
      {"a.tif", made::tiff(side, side, rgb, {{259, made::shorts({34'888})}}), "compression number 34888"},
      {"a.tif",
       made::tiff(side, side, rgb,
                  {{284, made::shorts({2})},
                   {273, offsets},
                   {279, lengths},
                   {322, made::shorts({side})},
                   {323, made::shorts({side})},
                   {324, offsets},
                   {325, lengths}}),
       "separate planes"}};
  for (const auto& [name, file, kind] : cases) {
    EXPECT_THAT(refusal(name, file), testing::AllOf(testing::HasSubstr(kind), testing::HasSubstr("PNG"),
                                                    testing::Not(testing::HasSubstr("damaged")),
                                                    testing::Not(testing::HasSubstr("good copy"))));
  }
  EXPECT_THAT(refusal("a.tif", made::tiff(side, side, rgb).substr(0, 1000)), testing::HasSubstr("cut off"));
}

}  // namespace
}  // namespace test

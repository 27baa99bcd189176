#include "core/image/jpeg/jpeg_writer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <random>

#include <jpeglib.h>

namespace test {
namespace {

using namespace tilewright;

/// The file that libjpeg writes when it counts the symbols itself.
Bytes from_libjpeg_alone(Image image, const JpegSettings& settings) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct state{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_compress(&state);
  unsigned char* output = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&state, &output, &length);
  state.image_width = static_cast<JDIMENSION>(image.width());
  state.image_height = static_cast<JDIMENSION>(image.height());
  state.input_components = 3;
  state.in_color_space = JCS_RGB;
  jpeg_set_defaults(&state);
  jpeg_set_quality(&state, settings.quality, TRUE);
  state.optimize_coding = TRUE;
  if (!settings.subsample_chroma) state.comp_info[0].h_samp_factor = state.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&state, TRUE);
  for (int y = 0; y < image.height(); ++y) {
    JSAMPLE* row = image.at(0, y);
    jpeg_write_scanlines(&state, &row, 1);
  }
  jpeg_finish_compress(&state);
  jpeg_destroy_compress(&state);
  Bytes file(output, output + length);
  std::free(output);
  return file;
}

/// One of a block's 64 waves, which leaves a long run of zeros before its coefficient, under some grain.
Image waves(PixelSize size, double contrast, double grain, std::mt19937& random) {
  const auto across = static_cast<double>(random() % 8);
  const auto down = static_cast<double>(random() % 8);
  const auto wave = [](int place, double periods) {
    return std::cos((2 * place + 1) * periods * std::numbers::pi / 16);
  };
  std::uniform_real_distribution<double> noise(-grain, grain);
  Image image(size, Image::rgb);
  for (int y = 0; y < size.height; ++y) {
    for (int i = 0; i < size.width * Image::rgb; ++i) {
      const double level = 128 + contrast * wave(i / Image::rgb, across) * wave(y, down) + noise(random);
      image.at(0, y)[i] = static_cast<std::uint8_t>(std::clamp(level, 0.0, 255.0));
    }
  }
  return image;
}

TEST(JpegWriter, WritesTheBytesThatLibjpegDoesAlone) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    const PixelSize size{1 + static_cast<int>(random() % 70), 1 + static_cast<int>(random() % 70)};
    const double contrast = std::array{0, 20, 127, 10'000}.at(random() % 4);
    const double grain = std::array{0.1, 3.0, 40.0, 10'000.0}.at(random() % 4);
    const JpegSettings settings{std::array{1, 50, 85, 100}.at(random() % 4), random() % 2 == 0};
    const Image image = waves(size, contrast, grain, random);
    EXPECT_TRUE(encode_jpeg(image, settings) == from_libjpeg_alone(image, settings)) << "round " << round;
  }
}

}  // namespace
}  // namespace test

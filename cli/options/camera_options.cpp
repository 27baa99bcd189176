#include "cli/options/camera_options.hpp"

#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

std::chrono::milliseconds read_wait(const std::string& text) {
  return std::chrono::milliseconds(read_integer(text, 0, 600'000));
}

}  // namespace

std::vector<Option> camera_options(CapturePlan& plan, Waits& waits) {
  const auto set_screen = [&plan](const std::string& text) {
    std::tie(plan.screen.width, plan.screen.height) = read_dimensions(text, 16, limits::picture_side);
  };
  return {{"--screen", "WxH", "The editor's viewport in pixels (2560x1440)", set_screen},
          {"--fov", "DEG", "Vertical field of view (15)", store(plan.fov, read_angle, 1, 150)},
          {"--altitude", "M", "Metres above the ground under the camera (950)",
           store(plan.altitude, read_number, 1, 100'000)},
          {"--hdr-brightness", "B", "The engine's locked exposure; 0 leaves it automatic (0.025)",
           store(plan.exposure, read_number, 0, 1000)},
          {"--settle", "MS", "The wait before a shot (700)", store(waits.after_step, read_wait)},
          {"--jump-settle", "MS", "The same after a jump (2000)", store(waits.after_jump, read_wait)},
          {"--hold", "MS", "The least wait after a shot (200)", store(plan.hold, read_wait)}};
}

}  // namespace tilewright

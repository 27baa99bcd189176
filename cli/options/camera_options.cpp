#include "cli/options/camera_options.hpp"

#include "cli/options/values.hpp"
#include "core/limits.hpp"

namespace tilewright {

std::vector<Option> camera_options(CapturePlan& plan, Waits& waits) {
  constexpr int most_ms = 600'000;
  const auto set_screen = [&plan](const std::string& text) {
    std::tie(plan.screen.width, plan.screen.height) = read_dimensions(text, 16, limits::picture_side);
  };
  return {
      {"--screen", "WxH", "The editor's viewport in pixels (2560x1440)", set_screen},
      {"--fov", "DEG", "Vertical field of view (15)", store(plan.fov, read_number, 1, 150)},
      {"--altitude", "M", "Metres above the ground under the camera (950)",
       store(plan.altitude, read_number, 1, 100'000)},
      {"--hdr-brightness", "B", "The engine's locked exposure; 0 leaves it automatic (0.025)",
       store(plan.exposure, read_number, 0, 1000)},
      {"--settle", "MS", "The wait before a shot (700)", store(waits.after_step, read_integer, 0, most_ms)},
      {"--jump-settle", "MS", "The same after a jump (2000)",
       store(waits.after_jump, read_integer, 0, most_ms)},
      {"--hold", "MS", "The least wait after a shot (200)", store(plan.hold_ms, read_integer, 0, most_ms)}};
}

}  // namespace tilewright

#include "cli/options/camera_options.hpp"

#include "cli/options/values.hpp"

namespace tilewright {

Options camera_options(CapturePlan& plan, Waits& waits) {
  constexpr int longest_wait = 600'000;
  return {
      {"--screen", "WxH", "The size of the editor's viewport, in pixels",
       store(plan.screen, read_screen).separated_by('x')},
      {"--fov", "DEG", "The camera's vertical field of view", store(plan.fov, read_angle, 1, 150)},
      {"--altitude", "M", "The camera's height above the ground under it",
       store(plan.altitude, read_number, 1, 100'000)},
      {"--hdr-brightness", "B", "Lock the engine's exposure at this value. 0 leaves the exposure automatic",
       store(plan.exposure, read_number, 0, 1000)},
      {"--settle", "MS", "Milliseconds to wait before each screenshot, while the scenery loads",
       store(waits.after_step, read_milliseconds, longest_wait)},
      {"--jump-settle", "MS", "Milliseconds to wait instead when the camera has moved more than one step",
       store(waits.after_jump, read_milliseconds, longest_wait)},
      {"--hold", "MS", "The least number of milliseconds to wait after each screenshot",
       store(plan.hold, read_milliseconds, longest_wait)}};
}

}  // namespace tilewright

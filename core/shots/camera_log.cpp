#include "core/shots/camera_log.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/io/platform.hpp"
#include "core/shots/word_lines.hpp"
#include "core/text/text_file.hpp"

namespace tilewright {

CameraLog read_camera_log(const std::filesystem::path& folder, std::string_view prefix) {
  constexpr auto farthest = static_cast<int>(limits::coordinate);
  const std::filesystem::path path = folder / camera_log_name;
  CameraLog log;
  if (!status_of(path)) return log;
  const std::string text = read_text_file(path);
  std::optional<NamedPosition> previous;
  for (const WordLine& line : word_lines(std::string_view(text).substr(0, text.rfind('\n') + 1))) {
    try {
      if (line.word(0) == camera_log_header.substr(0, camera_log_header.find(' ')))
        refuse_newer_version(path, line, 1);
      if (line.word(0) != "camera" || line.word(1) != prefix || line.words.size() != 9) continue;
      const auto metres = [&](std::size_t i) { return Metres{line.number(i, -farthest, farthest)}; };
      const NamedPosition planned =
          CameraPosition{line.integer(2, -farthest, farthest), line.integer(3, -farthest, farthest)};
      const LoggedCamera camera{
          {metres(4), metres(6)},
          metres(5),
          {line.integer(7, 1, limits::picture_side), line.integer(8, 1, limits::picture_side)},
          previous != planned ? previous : std::nullopt};
      log[planned] = camera;
      previous = planned;
    } catch (const FormatError&) {
      continue;
    }
  }
  return log;
}

std::string camera_log_line(std::string_view prefix, CameraPosition planned, const LoggedCamera& camera) {
  return fmt::format("camera {} {} {} {:.3f} {:.3f} {:.3f} {} {}\n", prefix, planned.x, planned.z,
                     camera.position.x.value, camera.height.value, camera.position.z.value,
                     camera.screen.width, camera.screen.height);
}

}  // namespace tilewright

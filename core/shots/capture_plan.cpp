#include "core/shots/capture_plan.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/error.hpp"
#include "core/io/paths.hpp"
#include "core/io/platform.hpp"
#include "core/shots/word_lines.hpp"
#include "core/text/text.hpp"
#include "core/text/text_file.hpp"

namespace tilewright {
namespace {

std::chrono::milliseconds wait_in(const WordLine& line, std::size_t word) {
  constexpr int an_hour = 3'600'000;
  return std::chrono::milliseconds(line.integer(word, 0, an_hour));
}

constexpr std::string_view plan_header = "tilewright-plan";
constexpr auto farthest = static_cast<int>(limits::coordinate);

void take_setting(const WordLine& line, CapturePlan& plan) {
  const std::string_view key = line.word(0);
  if (key == "prefix") plan.prefix = line.word(1);
  if (key == "step") plan.step = line.integer(1, 1, farthest);
  if (key == "tile-step") plan.tile_step = line.integer(1, 1, farthest);
  if (key == "altitude") plan.altitude = {line.number(1, 1, farthest)};
  if (key == "fov") plan.fov = {line.number(1, 1, 150)};
  if (key == "screen")
    plan.screen = {line.integer(1, 1, limits::picture_side), line.integer(2, 1, limits::picture_side)};
  if (key == "far-plane") plan.far_plane = {line.number(1, 1, 10.0 * farthest)};
  if (key == "exposure") plan.exposure = line.number(1, -1, 1000);
  if (key == "hold-ms") plan.hold = wait_in(line, 1);
  if (key == "area") {
    const auto side = [&](std::size_t i) { return Metres{line.number(i, -2.0 * farthest, 2.0 * farthest)}; };
    plan.area = {side(1), side(2), side(3), side(4)};
  }
}

PlannedShot shot_from(const WordLine& line, const CapturePlan& plan) {
  const PlannedShot shot{{line.integer(1, -farthest, farthest), line.integer(2, -farthest, farthest)},
                         wait_in(line, 3),
                         line.word(0) == "reshoot"};
  const CameraPosition first = plan.shots.empty() ? shot.position : plan.shots.front().position;
  for (const std::int64_t apart : {shot.position.x - first.x, shot.position.z - first.z}) {
    if (apart % plan.step != 0)
      line.fail(fmt::format("the position is off the {} m grid of the first", plan.step));
    if (std::abs(apart) / plan.step >= limits::grid_span)
      line.fail(fmt::format("the plan spans more than the limit of {} steps", limits::grid_span));
  }
  return shot;
}

CapturePlan parse_plan(const std::filesystem::path& path, std::string_view text) {
  const std::vector<WordLine> lines = word_lines(text);
  if (lines.empty() || lines.front().word(0) != plan_header)
    throw FormatError(fmt::format("it is not a plan: it does not start with \"{}\"", plan_header));
  refuse_newer_version(path, lines.front(), CapturePlan::format_version);

  CapturePlan plan;
  for (const WordLine& line : lines) take_setting(line, plan);
  for (const std::string_view needed : {"prefix", "step", "altitude", "fov", "screen", "end"}) {
    if (std::ranges::none_of(lines, [&](const WordLine& line) { return line.word(0) == needed; })) {
      throw FormatError(fmt::format("it has no \"{}\" line, and may be cut off", needed));
    }
  }
  if (!is_plain_prefix(plan.prefix)) throw FormatError("its prefix must be letters, digits, - and _");
  if (plan.step % plan.tile_step.value_or(plan.step) != 0)
    throw FormatError("its tile-step must divide its step");
  for (const WordLine& line : lines) {
    if (line.word(0) == "shot" || line.word(0) == "reshoot") plan.shots.push_back(shot_from(line, plan));
  }
  for (const WordLine& line : lines) {
    if (line.word(0) == "end" && parse_integer(line.word(1)) != std::ssize(plan.shots))
      line.fail(
          fmt::format("the plan has {}, and this line must say so", counted(plan.shots.size(), "position")));
  }
  return plan;
}

}  // namespace

std::chrono::milliseconds CapturePlan::longest_wait() const {
  return shots.empty() ? std::chrono::milliseconds(0) : std::ranges::max(shots, {}, &PlannedShot::wait).wait;
}

bool is_plain_prefix(std::string_view prefix) {
  constexpr std::size_t most_letters = 100;  // It leaves room for the folder within a Windows path.
  return !prefix.empty() && prefix.size() <= most_letters &&
         lower_case(prefix).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
}

std::string to_text(const CapturePlan& plan) {
  // The script reads no exponents.
  std::string text = fmt::format(
      "{} {}\nprefix {}\nstep {}\naltitude {}\nfov {}\nscreen {} {}\nfar-plane {}\nexposure {:f}\nhold-ms "
      "{}\n",
      plan_header, CapturePlan::format_version, plan.prefix, plan.step, plan.altitude.value, plan.fov.value,
      plan.screen.width, plan.screen.height, plan.far_plane.value, plan.exposure, plan.hold.count());
  if (plan.tile_step) text += fmt::format("tile-step {}\n", *plan.tile_step);
  if (const auto& area = plan.area)
    text += fmt::format("area {} {} {} {}\n", area->west.value, area->south.value, area->east.value,
                        area->north.value);
  for (const auto& [position, wait, is_reshoot] : plan.shots) {
    text +=
        fmt::format("{} {} {} {}\n", is_reshoot ? "reshoot" : "shot", position.x, position.z, wait.count());
  }
  return text + fmt::format("end {}\n", plan.shots.size());
}

CapturePlan read_plan(const std::filesystem::path& path) {
  if (!is_present(path))
    throw InputError(path, "does not exist",
                     "Check the path, or write the plan with `tilewright capture plan -o FILE`");
  try {
    CapturePlan plan = parse_plan(path, read_text_file(path));
    if (const std::optional<FileStatus> file = status_of(path)) plan.written = file->modified;
    return plan;
  } catch (const FormatError& error) {
    throw InputError(path, error.what(), "Write it again with `tilewright capture plan`");
  }
}

}  // namespace tilewright

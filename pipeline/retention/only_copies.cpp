#include "pipeline/retention/only_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include <nlohmann/json.hpp>
#include "core/io/file_reader.hpp"
#include "core/io/file_writer.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"
#include "crop/calibration.hpp"

namespace tilewright {
namespace {

constexpr int only_copies_version = 1;

std::string line_of(TileIndex tile, const OnlyCopy& copy) {
  Json json{{"tile", {tile.x, tile.z}}, {"camera", to_json(copy.camera)}, {"input", to_text(copy.input)}};
  const CaptureName& capture = copy.capture;
  if (capture.prefix) json["prefix"] = *capture.prefix;
  if (!capture.map.empty()) json["map"] = capture.map;
  if (!capture.extent.empty()) json["extent"] = capture.extent;
  if (capture.fov) json["fov"] = json_number(capture.fov->value);
  std::string turned_down;
  for (const Digest reshoot : copy.turned_down) turned_down += ' ' + to_text(reshoot);
  if (!turned_down.empty()) json["turned_down"] = turned_down.substr(1);
  if (!copy.is_of_screenshot) json["is_of_screenshot"] = false;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::pair<TileIndex, OnlyCopy> only_copy_from(const Members& members) {
  const std::vector<double> tile = members.numbers("tile", 2, -limits::tile_index, limits::tile_index);
  const WorldPoint camera = members.point("camera");
  const std::optional<Digest> input = parse_digest(members.text("input"));
  if (!input) throw FormatError("its digest is damaged");
  OnlyCopy copy{{camera.x.value, camera.z.value}, *input};
  if (members.has("prefix")) copy.capture.prefix = members.text("prefix");
  if (members.has("map")) copy.capture.map = members.text("map");
  if (members.has("extent")) copy.capture.extent = members.text("extent");
  if (members.has("fov")) copy.capture.fov = Degrees{members.number("fov", 0, 180)};
  const std::string turned_down = members.has("turned_down") ? members.text("turned_down") : "";
  for (const std::string_view word : split(turned_down, ' ')) {
    if (const std::optional<Digest> reshoot = parse_digest(word)) copy.turned_down.push_back(*reshoot);
  }
  copy.is_of_screenshot = !members.has("is_of_screenshot");
  return {{static_cast<int>(tile[0]), static_cast<int>(tile[1])}, copy};
}

}  // namespace

CaptureName CaptureName::of(std::optional<std::string> prefix, const std::optional<WorldMap>& map,
                            std::optional<Degrees> fov) {
  // The record is JSON, so a prefix that is not UTF-8 is compared as JSON will have it.
  if (prefix)
    prefix =
        Json::parse(Json(*prefix).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
  return {std::move(prefix), map ? map->name : "",
          map ? fmt::format("{}x{}", map->extent.width.value, map->extent.height.value) : "", fov};
}

std::optional<std::string> CaptureName::difference_from(const CaptureName& earlier) const {
  if (prefix && earlier.prefix && prefix != earlier.prefix)
    return fmt::format("the prefix {} and not {}", excerpt(*prefix), excerpt(*earlier.prefix));
  const bool are_named = !map.empty() && !earlier.map.empty();
  if (are_named && map != earlier.map)
    return fmt::format("the map {} and not {}", excerpt(map), excerpt(earlier.map));
  if (!are_named && !extent.empty() && !earlier.extent.empty() && extent != earlier.extent)
    return fmt::format("a map of {} m and not {}", extent, earlier.extent);
  if (fov && earlier.fov && fov != earlier.fov)
    return fmt::format("a field of view of {} degrees and not {}", fov->value, earlier.fov->value);
  return std::nullopt;
}

bool OnlyCopy::turns_down(Digest reshoot) const {
  return std::ranges::find(turned_down, reshoot) != turned_down.end();
}

OnlyCopies::OnlyCopies(const std::filesystem::path& folder)
    : folder_(folder), is_on_disk_(status_of(folder / file_name)) {
  if (!is_on_disk_) return;
  const Bytes text = read_file(folder / file_name, limits::data_file_bytes);
  std::vector<std::string_view> lines = split(text_of(text), '\n');
  lines.pop_back();  // If a kill cut the last line short, its screenshot was not deleted yet.
  is_damaged_ = lines.empty();
  for (const std::string_view line : lines) {
    try {
      constexpr std::size_t most_line_bytes = 10'000;
      const Json json = Json::parse(line.substr(0, most_line_bytes), nullptr, /*allow_exceptions=*/false);
      if (!json.is_object()) throw FormatError("it is no record");
      if (json.contains("format_version")) {
        refuse_newer_format(folder / file_name, json, only_copies_version);
      } else {
        const auto [tile, copy] = only_copy_from(Members(json));
        list_[tile] = copy;
      }
    } catch (const FormatError&) {
      is_damaged_ = true;
    }
  }
}

void OnlyCopies::replace(const OnlyCopyList& list) const {
  std::string text = Json{{"format_version", only_copies_version}}.dump() + '\n';
  for (const auto& [tile, copy] : list) text += line_of(tile, copy);
  update_file(folder_ / file_name, bytes_of(text));
  make_durable(folder_, file_name);
}

void OnlyCopies::add(TileIndex tile, const OnlyCopy& copy) const {
  static std::mutex appending;
  std::unique_lock lock(appending);
  AppendedFile(folder_ / file_name).append(line_of(tile, copy));
  lock.unlock();
  make_durable(folder_, file_name);
}

}  // namespace tilewright

#include "crop/balance/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/error.hpp"
#include "core/interpolation.hpp"
#include "core/limits.hpp"

namespace tilewright {
namespace {

constexpr double feather_tiles = 0.1;  ///< How far into a tile an edge's residual reaches.
constexpr double max_exposure = 5;     ///< A stored number beyond this is damage.

double along_edge(const std::array<double, ExposureCorrection::parts>& edge, double place) {
  const Interval part =
      Interval::around((place + 0.5) * ExposureCorrection::parts - 0.5, ExposureCorrection::parts);
  return exact_mix(edge.at(part.before), edge.at(part.after), part.share);
}

double nearness(double to_edge) { return smoothstep(0, 1, 1 - to_edge / feather_tiles); }

double number_in(const Json& row, std::size_t i, double most, const char* list) {
  if (!row.is_array() || i >= row.size() || !row[i].is_number() || std::abs(row[i].get<double>()) > most)
    throw FormatError(fmt::format("\"{}\" is damaged", list));
  return row[i].get<double>();
}

/// Reads one row: the camera's x and z, the digest, the gain, and the sixteen residuals unless all are zero.
std::pair<NamedPosition, ExposureCorrection> shot_from(const Json& row) {
  const auto number = [&](std::size_t i, double most) { return number_in(row, i, most, "gains"); };
  const NamedPosition camera{number(0, 4 * limits::coordinate), number(1, 4 * limits::coordinate)};
  ExposureCorrection exposure{.gain = number(3, max_exposure)};
  if (row[2].is_string()) exposure.content = parse_digest(row[2].get<std::string>()).value_or(Digest{});
  for (std::size_t i = 0; row.size() > 4 && i < 4 * ExposureCorrection::parts; ++i) {
    exposure.edges.at(i / ExposureCorrection::parts).at(i % ExposureCorrection::parts) =
        number(4 + i, max_exposure);
  }
  return {camera, exposure};
}

/// Reads one row: the camera's x and z, and its cast in red, green and blue.
void read_cast(const Json& row, Balance& balance) {
  const auto number = [&](std::size_t i, double most) { return number_in(row, i, most, "casts"); };
  const NamedPosition camera{number(0, 4 * limits::coordinate), number(1, 4 * limits::coordinate)};
  balance.shots[camera].cast = {number(2, max_exposure), number(3, max_exposure), number(4, max_exposure)};
}

}  // namespace

double Vignette::at(double x, double y) const {
  return std::inner_product(weights.begin(), weights.end(), terms(x, y).begin(), 0.0);
}

Digest CameraResponse::key() const {
  const auto& [squared, fourth, x, y] = vignette.weights;
  return key_of(squared, fourth, x, y, curve.strength);
}

double ExposureCorrection::residual_at(double x, double y) const {
  return nearness(0.5 - std::abs(x)) * along_edge(edges.at(x < 0 ? west : east), y) +
         nearness(0.5 - std::abs(y)) * along_edge(edges.at(y < 0 ? north : south), x);
}

Digest ExposureCorrection::key() const {
  Digest key = key_of(gain, cast[0], cast[1], cast[2]);
  for (const auto& edge : edges) key = key_of(key, edge[0], edge[1], edge[2], edge[3]);
  return key;
}

ExposureCorrection Balance::correction_of(NamedPosition camera) const {
  const auto known = shots.find(camera);
  return known != shots.end() ? known->second : ExposureCorrection{};
}

Json to_json(const Balance& balance) {
  Json gains = Json::array();
  Json casts = Json::array();
  for (const auto& [camera, exposure] : balance.shots) {
    const Json position = Json::array({json_number(camera.x), json_number(camera.z)});
    if (exposure.has_cast())
      std::ranges::transform(exposure.cast, std::back_inserter(casts.emplace_back(position)), json_number);
    Json& row = gains.emplace_back(position);
    row.push_back(to_text(exposure.content));
    row.push_back(json_number(exposure.gain));
    if (!exposure.has_residuals()) continue;
    for (const auto& edge : exposure.edges)
      std::ranges::transform(edge, std::back_inserter(row), json_number);
  }
  Json json{{"vignette", balance.response.vignette.weights}, {"gains", std::move(gains)}};
  if (!casts.empty()) json["casts"] = std::move(casts);
  if (balance.response.curve != ToneCurve{}) json["curve"] = json_number(balance.response.curve.strength);
  return json;
}

Balance balance_from(const Json& json) {
  const Members members(json);
  Balance balance;
  std::ranges::copy(members.numbers("vignette", 4, -max_exposure, max_exposure),
                    balance.response.vignette.weights.begin());
  if (members.has("curve")) balance.response.curve = {members.number("curve", 0, 1)};
  for (const Json& row : members.any("gains")) balance.shots.insert(shot_from(row));
  if (!members.has("casts")) return balance;
  for (const Json& row : members.any("casts")) read_cast(row, balance);
  return balance;
}

}  // namespace tilewright

#include "crop/balance/balance.hpp"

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

/// Reads one row: the camera's x and z, the digest, the gain, and the sixteen residuals unless all are zero.
std::pair<NamedPosition, ExposureCorrection> shot_from(const Json& row) {
  const auto number = [&](std::size_t i, double most) {
    if (!row.is_array() || i >= row.size() || !row[i].is_number() || std::abs(row[i].get<double>()) > most)
      throw FormatError("\"gains\" is damaged");
    return row[i].get<double>();
  };
  const NamedPosition camera{number(0, 4 * limits::coordinate), number(1, 4 * limits::coordinate)};
  ExposureCorrection exposure{.gain = number(3, max_exposure)};
  if (row[2].is_string()) exposure.content = parse_digest(row[2].get<std::string>()).value_or(Digest{});
  for (std::size_t i = 0; row.size() > 4 && i < 4 * ExposureCorrection::parts; ++i) {
    exposure.edges.at(i / ExposureCorrection::parts).at(i % ExposureCorrection::parts) =
        number(4 + i, max_exposure);
  }
  return {camera, exposure};
}

}  // namespace

double Vignette::at(double x, double y) const {
  return std::inner_product(weights.begin(), weights.end(), terms(x, y).begin(), 0.0);
}

double ExposureCorrection::at(double x, double y) const {
  return gain + nearness(0.5 - std::abs(x)) * along_edge(edges.at(x < 0 ? west : east), y) +
         nearness(0.5 - std::abs(y)) * along_edge(edges.at(y < 0 ? north : south), x);
}

Digest ExposureCorrection::key() const {
  Digest key = key_of(gain);
  for (const auto& edge : edges) key = key_of(key, edge[0], edge[1], edge[2], edge[3]);
  return key;
}

ExposureCorrection Balance::correction_of(NamedPosition camera) const {
  const auto known = shots.find(camera);
  return known != shots.end() ? known->second : ExposureCorrection{};
}

Json to_json(const Balance& balance) {
  Json rows = Json::array();
  for (const auto& [camera, exposure] : balance.shots) {
    Json& row = rows.emplace_back(Json::array({json_number(camera.x), json_number(camera.z),
                                               to_text(exposure.content), json_number(exposure.gain)}));
    if (exposure.edges == ExposureCorrection{}.edges) continue;
    for (const auto& edge : exposure.edges)
      std::ranges::transform(edge, std::back_inserter(row), json_number);
  }
  return {{"vignette", balance.vignette.weights}, {"gains", std::move(rows)}};
}

Balance balance_from(const Json& json) {
  const Members members(json);
  Balance balance;
  std::ranges::copy(members.numbers("vignette", 4, -max_exposure, max_exposure),
                    balance.vignette.weights.begin());
  for (const Json& row : members.any("gains")) balance.shots.insert(shot_from(row));
  return balance;
}

}  // namespace tilewright

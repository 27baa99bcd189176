#include "pipeline/topo/legend.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/json/json.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

std::string css_colour(const Ink& ink) {
  return fmt::format("{}{:02x}", to_text(ink.colour), std::lround(255 * ink.opacity));
}

/// Each stroke is its colour, its width and its dashes.
Json strokes_of(std::initializer_list<Pen> pens) {
  Json strokes = Json::array();
  for (const Pen& pen : pens) {
    if (!pen.draws()) continue;
    Json stroke{css_colour(pen.ink), json_number(rounded_to(pen.width, 2))};
    for (const double length : pen.dash) stroke.push_back(json_number(length));
    strokes.push_back(std::move(stroke));
  }
  return strokes;
}

Json entry_for(FeatureKind kind, const Symbol& symbol) {
  using enum FeatureKind;
  Json entry{{"kind", name_of(kind)}};
  if (kind == building || kind == forest || kind == water) {
    entry["strokes"] = strokes_of({symbol.edge});
    entry["fill"] = css_colour(symbol.fill);
    return entry;
  }
  Pen casing = symbol.edge;
  if (casing.draws()) casing.width = symbol.line.width + 2 * casing.width;
  entry["strokes"] = strokes_of({casing, symbol.line});
  if (symbol.dot_radius > 0) entry["dot"] = json_number(symbol.dot_radius);
  return entry;
}

}  // namespace

std::string legend_of(const Sheet& sheet) {
  const FeatureCounts& features = sheet.feature_counts();
  Json legend = Json::array();
  for (int lod = 0; lod < sheet.levels(); ++lod) {
    const Symbols& symbols = sheet.symbols(lod);
    Json entries = Json::array();
    if (symbols.contour.draws()) {
      entries.push_back({{"kind", "contour"},
                         {"strokes", strokes_of({symbols.contour})},
                         {"interval", json_number(sheet.contour_interval(lod).value)}});
    }
    for (std::size_t i = 0; i < features.size(); ++i) {
      const auto kind = static_cast<FeatureKind>(i);
      if (features.at(i) > 0 && symbols.of(kind).draws())
        entries.push_back(entry_for(kind, symbols.of(kind)));
    }
    legend.push_back(std::move(entries));
  }
  return legend.dump();
}

}  // namespace tilewright

#pragma once

#include <filesystem>

#include "core/json/loose_json.hpp"
#include "core/reporter.hpp"
#include "world/read/skipped_records.hpp"
#include "world/zone.hpp"

namespace tilewright {

/// What --zones and --zone say.
struct ZoneChoice {
  std::vector<std::filesystem::path> files;
  std::optional<std::string> only;  ///< Keeps the zones of this name.
};

/// The zones of one document. Throws FormatError.
std::vector<Zone> zones_in(const LooseDocument& document, SkippedRecords& skipped);

/// Reads BeamNG's *.sites.json and *.boundary.json, and GeoJSON. Warns of a zone that crosses itself. Throws
/// InputError, with the line.
std::vector<Zone> read_zones(const ZoneChoice& choice, Reporter& reporter);

}  // namespace tilewright

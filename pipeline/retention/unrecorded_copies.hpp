#pragma once

#include "pipeline/source/source.hpp"

namespace tilewright {

/// Finds the only copies that the work folder's record lacks, because the first release kept none or because
/// it was lost. A tombstone shows one. If screenshots are known to have been deleted and the record is not
/// whole, any master may be one.
class UnrecordedCopies {
 public:
  UnrecordedCopies(const Source& source, const WorkFolder& work);

  /// What the master is the only copy of, unless its screenshot turns out to be there. `label` is nothing for
  /// a damaged one.
  [[nodiscard]] std::optional<OnlyCopy> only_copy_at(TileIndex tile,
                                                     const std::optional<MasterLabel>& label) const;

 private:
  const WorkFolder& work_;
  std::optional<CameraGrid> lattice_;
  bool suspects_all_;
  std::map<NamedPosition, std::string> prefixes_;  ///< Of the tombstones.
};

}  // namespace tilewright

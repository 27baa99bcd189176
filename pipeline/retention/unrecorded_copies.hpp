#pragma once

#include "pipeline/source/source.hpp"

namespace tilewright {

/// Finds the only copies that the work folder's record lacks, because the first release kept no record or
/// because it was lost. A master with a tombstone is one. If screenshots are known to have been deleted and
/// the record is incomplete, any master may be one.
class UnrecordedCopies {
 public:
  UnrecordedCopies(const Source& source, const WorkFolder& work);

  /// The record that this master would have, unless its screenshot turns out to exist. `label` is unset for a
  /// damaged master.
  [[nodiscard]] std::optional<OnlyCopy> only_copy_at(TileIndex tile,
                                                     const std::optional<MasterLabel>& label) const;

 private:
  const WorkFolder& work_;
  std::optional<CameraGrid> lattice_;
  bool suspects_all_;
  std::map<NamedPosition, std::string> prefixes_;  ///< The tombstones' prefixes, by position.
};

}  // namespace tilewright

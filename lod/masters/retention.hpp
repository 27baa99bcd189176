#pragma once

#include "lod/masters/master_file.hpp"

namespace tilewright {

// Decides whether a LOD 0 master may be replaced or removed. Nothing here touches the disk.

/// Everything that `judge` needs to know of one master.
struct MasterFacts {
  enum class File { missing, damaged, valid };
  /// What the source has under the name that the master was made from. A damaged picture counts as absent.
  enum class Input { same, changed, absent };

  File file = File::valid;
  Input input = Input::absent;
  /// We deleted the master's screenshot, or `restore` put the master back.
  bool is_only_copy = false;
  bool is_fill = false;  ///< The master was filled from its neighbours.
  /// The master was cut from a finished map that the source replaces as a whole: one large picture, or a tile
  /// set when the source is of another kind.
  bool is_superseded = false;
  /// The master was made with the run's settings, by this release or an earlier one.
  bool fits_settings = false;
  /// The input with the master's name still makes this same tile.
  bool keeps_its_tile = false;
  /// As far as is known, the source has the prefix, map and camera that the only copy was shot with.
  bool is_same_capture = true;
  bool is_pruned = false;
  bool is_given_up = false;
};

enum class Verdict {
  update,     ///< The walk brings the master up to date from its input.
  keep,       ///< The master stands in for its input.
  remove,     ///< The master is deleted, which loses nothing: its picture is in the source.
  set_aside,  ///< The master leaves the map, and `restore` can bring it back.
  // The remaining verdicts refuse the run.
  other_settings,
  other_capture,
  lost,
};

Verdict judge(const MasterFacts& master);

/// Whether writing `next` over `earlier` would destroy a picture, so that `earlier` must be set aside first.
bool replaces_picture(const MasterLabel& earlier, const MasterLabel& next);

}  // namespace tilewright

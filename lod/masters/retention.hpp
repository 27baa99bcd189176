#pragma once

#include "lod/masters/master_file.hpp"

namespace tilewright {

// Decides whether a LOD 0 master may be replaced or removed. Nothing here touches the disk.

/// All that bears on one master.
struct MasterFacts {
  enum class File { missing, damaged, sound };
  /// What the source has under the name that the master was made from. A damaged picture counts as absent.
  enum class Input { same, changed, absent };

  File file = File::sound;
  Input input = Input::absent;
  /// Its screenshot was deleted by us, or `restore` put it back.
  bool is_only_copy = false;
  bool is_fill = false;
  /// It was cut from a finished map that the source replaces as a whole: one large picture, or a tile set
  /// when the source is of another kind.
  bool is_superseded = false;
  /// The run's settings made it, in this release or an earlier one.
  bool fits_settings = false;
  /// The source's input of that name makes this same tile.
  bool keeps_its_tile = false;
  /// As far as is known, the source has the prefix, map and camera that the only copy was shot with.
  bool is_same_capture = true;
  bool is_pruned = false;
  bool is_given_up = false;
};

enum class Verdict {
  update,     ///< The walk brings it up to date from its input.
  keep,       ///< It stands in for its input.
  remove,     ///< Nothing is lost: its picture is in the source.
  set_aside,  ///< It leaves the map, and `restore` can bring it back.
  // With these the run is refused.
  other_settings,
  other_capture,
  lost,
};

Verdict judge(const MasterFacts& master);

/// Whether writing `next` over `earlier` would destroy a picture, so that `earlier` must be set aside first.
bool replaces_picture(const MasterLabel& earlier, const MasterLabel& next);

}  // namespace tilewright

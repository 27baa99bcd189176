#include "lod/masters/retention.hpp"

namespace tilewright {
namespace {

using File = MasterFacts::File;
using Input = MasterFacts::Input;

Verdict judge_only_copy(const MasterFacts& master) {
  if (master.is_given_up) return Verdict::set_aside;
  const bool is_reshot = master.input == Input::changed && master.keeps_its_tile;
  if (is_reshot && !master.is_same_capture) return Verdict::other_capture;
  if (master.file != File::valid) return is_reshot ? Verdict::update : Verdict::lost;
  if (!master.fits_settings) return Verdict::other_settings;
  return is_reshot ? Verdict::update : Verdict::keep;
}

}  // namespace

Verdict judge(const MasterFacts& master) {
  if (master.is_only_copy && master.input != Input::same) return judge_only_copy(master);
  if (master.is_fill) return master.fits_settings ? Verdict::update : Verdict::remove;
  if (master.input != Input::absent && master.keeps_its_tile) return Verdict::update;
  if (master.input == Input::same) return Verdict::remove;
  if (master.input == Input::changed || master.is_superseded || master.is_pruned || master.is_given_up)
    return Verdict::set_aside;
  if (master.file != File::valid) return Verdict::lost;
  return master.fits_settings ? Verdict::keep : Verdict::other_settings;
}

bool replaces_picture(const MasterLabel& earlier, const MasterLabel& next) {
  return earlier.from.kind != Provenance::Kind::filled && earlier.input != next.input &&
         earlier.content != next.content;
}

}  // namespace tilewright

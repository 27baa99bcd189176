#include "lod/masters/retention.hpp"

#include <gtest/gtest.h>

namespace tilewright {
namespace {

using File = MasterFacts::File;
using Input = MasterFacts::Input;

/// Every combination of the facts.
std::vector<MasterFacts> all_masters() {
  std::vector<MasterFacts> masters;
  for (const File file : {File::missing, File::damaged, File::valid}) {
    for (const Input input : {Input::same, Input::changed, Input::absent}) {
      for (unsigned bits = 0; bits < 256; ++bits) {
        const auto bit = [bits](unsigned place) { return ((bits >> place) & 1U) != 0; };
        masters.push_back({file, input, bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), bit(6), bit(7)});
      }
    }
  }
  return masters;
}

TEST(Retention, NothingIsRemovedUnlessItsPictureIsInTheSource) {
  for (const MasterFacts& master : all_masters()) {
    if (judge(master) != Verdict::remove) continue;
    EXPECT_TRUE(master.input == Input::same || (master.is_fill && !master.is_only_copy));
  }
}

TEST(Retention, AnOnlyCopyLeavesTheMapOnlyForAReshootOrWhenItIsGivenUp) {
  for (const MasterFacts& master : all_masters()) {
    if (!master.is_only_copy || master.input == Input::same) continue;
    EXPECT_EQ(judge(master) == Verdict::set_aside, master.is_given_up);
    if (judge(master) != Verdict::update) continue;
    EXPECT_TRUE(master.input == Input::changed && master.is_same_capture && master.keeps_its_tile);
  }
}

TEST(Retention, EachSlipHasItsVerdict) {
  const MasterFacts only_copy{.is_only_copy = true, .fits_settings = true};
  const auto with = [](MasterFacts master, auto change) {
    change(master);
    return judge(master);
  };
  EXPECT_EQ(judge(only_copy), Verdict::keep);
  EXPECT_EQ(with(only_copy, [](MasterFacts& m) { m.is_pruned = true; }), Verdict::keep);
  EXPECT_EQ(with(only_copy, [](MasterFacts& m) { m.fits_settings = false; }), Verdict::other_settings);
  EXPECT_EQ(with(only_copy, [](MasterFacts& m) { m.file = File::damaged; }), Verdict::lost);
  EXPECT_EQ(with(only_copy, [](MasterFacts& m) { m.file = File::missing; }), Verdict::lost);

  const MasterFacts reshot{
      .input = Input::changed, .is_only_copy = true, .fits_settings = true, .keeps_its_tile = true};
  EXPECT_EQ(judge(reshot), Verdict::update);
  EXPECT_EQ(with(reshot, [](MasterFacts& m) { m.is_same_capture = false; }), Verdict::other_capture);
  EXPECT_EQ(with(reshot, [](MasterFacts& m) { m.file = File::damaged; }), Verdict::update);

  const MasterFacts orphan{.fits_settings = true};
  EXPECT_EQ(judge(orphan), Verdict::keep);
  EXPECT_EQ(with(orphan, [](MasterFacts& m) { m.is_pruned = true; }), Verdict::set_aside);
  EXPECT_EQ(with(orphan, [](MasterFacts& m) { m.fits_settings = false; }), Verdict::other_settings);
}

}  // namespace
}  // namespace tilewright

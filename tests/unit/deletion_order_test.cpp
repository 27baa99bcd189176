#include "pipeline/retention/deletion_order.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "tests/unit/fake_source.hpp"

namespace tilewright {
namespace {

/// When a screenshot is freed: at a turn of the walk, counted from 0, or at one of these.
constexpr int after_the_walk = 1000;
constexpr int never = 2000;

/// A capture with holes and damaged screenshots, and the order in which a walk happens to finish its tiles.
struct RandomJob {
  explicit RandomJob(Random& random)
      : reach(static_cast<int>(random.index(3))), checks_frames(random.chance(0.7)) {
    std::optional<TileIndex> last;
    for (const TileIndex tile : TileRange{{-2, -3}, {3, 2}}.tiles()) {
      if (last && random.chance(0.8)) shot_before[tile] = *last;
      last = tile;
      if (random.chance(0.1)) {
        if (random.chance(0.5)) tombstones.insert(tile);
        continue;
      }
      pictures.insert(tile);
      if (random.chance(0.05)) continue;  // It lies off the map.
      to_be_made.insert(tile);
      const bool is_damaged = random.chance(0.05);
      if (!is_damaged) safe.insert(tile);
      // A damaged screenshot reaches the sinks only if it has an earlier master.
      if (!is_damaged || random.chance(0.5))
        walked.insert(walked.begin() + static_cast<std::ptrdiff_t>(random.index(walked.size() + 1)), tile);
    }
  }

  [[nodiscard]] Capture capture(Journal& journal) const {
    const auto name = [](TileIndex tile) { return NamedPosition{100.0 * tile.x, 100.0 * tile.z}; };
    ScreenshotFolder files;
    CameraLog log;
    for (const TileIndex tile : pictures) files.shots[name(tile)].file = "shot.png";
    for (const TileIndex tile : tombstones) files.shots[name(tile)].tombstone = "shot.done";
    for (const auto& [tile, before] : shot_before) log[name(tile)].previous = name(before);
    return {GridPictures(files, CameraGrid{{100, 100}}, journal), {}, log};
  }

  [[nodiscard]] int turn_of(TileIndex tile) const {
    const auto found = std::ranges::find(walked, tile);
    return found != walked.end() ? static_cast<int>(found - walked.begin()) : after_the_walk;
  }

  /// The documented rules, applied with hindsight: a screenshot goes when the last tile that needs it is
  /// done.
  [[nodiscard]] int due_turn(TileIndex tile) const {
    if (!safe.contains(tile)) return never;
    const bool follows_a_shot = checks_frames && shot_before.contains(tile);
    if (follows_a_shot && !pictures.contains(shot_before.at(tile)) &&
        !tombstones.contains(shot_before.at(tile)))
      return never;
    int turn = 0;
    for (const TileIndex other : to_be_made) {
      const int apart = std::max(std::abs(other.x - tile.x), std::abs(other.z - tile.z));
      const bool must_be_safe = apart <= reach || (follows_a_shot && shot_before.at(tile) == other);
      if (must_be_safe && !safe.contains(other)) return never;
      if (must_be_safe || (checks_frames && apart == 1)) turn = std::max(turn, turn_of(other));
    }
    return turn;
  }

  int reach;
  bool checks_frames;
  std::set<TileIndex> pictures;
  std::set<TileIndex> tombstones;
  std::set<TileIndex> to_be_made;
  std::set<TileIndex> safe;
  std::map<TileIndex, TileIndex> shot_before;
  std::vector<TileIndex> walked;
};

/// Plays a job, and returns the turn at which each screenshot was freed.
std::map<TileIndex, int> freeing_turns(const RandomJob& job) {
  Journal journal;
  const Capture capture = job.capture(journal);
  FakeSource source;
  source.reach = job.reach;
  DeletionOrder order(capture, source, job.to_be_made, job.checks_frames);

  std::map<TileIndex, int> turns;
  const auto note = [&](const std::vector<TileIndex>& freed, int turn) {
    for (const TileIndex tile : freed) EXPECT_TRUE(turns.emplace(tile, turn).second) << "freed twice";
  };
  for (const TileIndex tile : job.walked) note(order.after(tile, job.safe.contains(tile)), job.turn_of(tile));
  note(order.at_end(), after_the_walk);
  EXPECT_EQ(order.still_needed(), job.safe.size() - turns.size());
  return turns;
}

TEST(DeletionOrder, FreesEachScreenshotAsSoonAsNoTileNeedsItAndNoSooner) {
  std::map<int, int> outcomes;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const RandomJob job(random);
    const std::map<TileIndex, int> turns = freeing_turns(job);
    for (const TileIndex tile : job.pictures) {
      const int turn = turns.contains(tile) ? turns.at(tile) : never;
      ASSERT_EQ(turn, job.due_turn(tile)) << "seed " << seed << ", tile " << tile.x << ',' << tile.z;
      ++outcomes[turn < after_the_walk ? 0 : turn];
    }
  }
  // The jobs must reach all three outcomes, or the comparison would show little.
  for (const int outcome : {0, after_the_walk, never}) EXPECT_GT(outcomes[outcome], 50) << outcome;
}

}  // namespace
}  // namespace tilewright

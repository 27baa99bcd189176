#include "lod/walk.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "lod/shard.hpp"
#include "tests/support/files.hpp"
#include "tests/unit/fake_source.hpp"

namespace tilewright {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Key;
using testing::UnorderedElementsAreArray;

/// Notes the tiles in the order that they arrive, with their pixels if it is asked to.
class RecordingSink : public TileSink {
 public:
  void accept(const Tile& tile) override {
    const Image image = wants_pixels ? tile.pixels().image : Image();
    const std::lock_guard lock(mutex_);
    order.push_back(tile.id);
    contents[tile.id] = tile.content;
    images[tile.id] = image;
  }

  bool wants_pixels = false;
  std::vector<TileId> order;
  std::map<TileId, Digest> contents;
  std::map<TileId, Image> images;

 private:
  std::mutex mutex_;
};

/// The parameter is the number of threads, and also the seed of a ragged map around the origin.
class PyramidWalk : public testing::TestWithParam<int> {
 protected:
  static constexpr int levels = 4;  ///< At the top, a leaf is one pixel.

  void SetUp() override {
    Random random(static_cast<std::uint64_t>(GetParam()));
    for (const TileIndex tile : TileRange{{-3, -5}, {4, 2}}.tiles()) {
      if (tile == some_leaf || random.chance(0.7)) source.greys[tile] = static_cast<int>(random.index(200));
    }
  }

  /// Worked out by division, apart from the shifts that the walk uses.
  static TileId above(TileIndex leaf, int lod) {
    const auto halved = [lod](int number) { return static_cast<int>(std::floor(number / std::pow(2, lod))); };
    return {lod, {halved(leaf.x), halved(leaf.z)}};
  }

  [[nodiscard]] std::set<TileId> whole_pyramid() const {
    std::set<TileId> tiles;
    for (const auto& [leaf, grey] : source.greys) {
      for (int lod = 0; lod < levels; ++lod) tiles.insert(above(leaf, lod));
    }
    return tiles;
  }

  WalkRequest request() {
    WalkRequest whole{.pyramid = {levels}, .recipe = source.recipe(), .source = &source};
    for (const auto& [tile, from] : source.tiles()) whole.leaves.push_back({tile, from});
    return whole;
  }

  /// Walks as a new process would, which finds only what earlier walks left in the work folder.
  WalkResult run(WalkRequest request, bool has_masters = true) {
    Journal journal;
    HeldMasters held(work.path, {});
    MasterStore masters(work.path, journal, held);
    source.renders.clear();
    sink.order.clear();
    sink.contents.clear();
    request.masters = has_masters ? &masters : nullptr;
    request.sinks = {&sink};
    Reporter silent;
    return walk(request, {GetParam(), silent});
  }

  void expect_each_tile_once_and_children_first() const {
    EXPECT_THAT(sink.order, UnorderedElementsAreArray(whole_pyramid()));
    const auto turn = [&](TileId tile) { return std::ranges::find(sink.order, tile) - sink.order.begin(); };
    for (const auto& [leaf, grey] : source.greys) {
      for (int lod = 1; lod < levels; ++lod) EXPECT_LT(turn(above(leaf, lod - 1)), turn(above(leaf, lod)));
    }
  }

  /// Each leaf must show its grey in its own square of every tile above it, with north up.
  void expect_every_leaf_in_its_place() const {
    for (const auto& [leaf, grey] : source.greys) {
      for (int lod = 0; lod < levels; ++lod) {
        const TileId tile = above(leaf, lod);
        const int leaves_across = 1 << lod;
        const int side = FakeSource::tile_size / leaves_across;
        const int x = (leaf.x - tile.index.x * leaves_across) * side;
        const int y = ((tile.index.z + 1) * leaves_across - 1 - leaf.z) * side;
        EXPECT_EQ(*sink.images.at(tile).at(x, y), grey) << leaf.x << ',' << leaf.z << " at LOD " << lod;
      }
    }
  }

  const TileIndex some_leaf{-1, 2};
  test::Scratch work;
  FakeSource source;
  RecordingSink sink;
};

TEST_P(PyramidWalk, MakesEachTileOnceAndChildrenFirst) {
  sink.wants_pixels = true;
  for (const int row_levels : {0, 2}) {
    source.row_levels = row_levels;
    const WalkResult result = run(request(), /*has_masters=*/false);
    expect_each_tile_once_and_children_first();
    expect_every_leaf_in_its_place();
    EXPECT_THAT(result.tiles, testing::ElementsAreArray(whole_pyramid()));
    EXPECT_EQ(result.leaves_made, source.greys.size());
    EXPECT_EQ(result.parents_made, whole_pyramid().size() - source.greys.size());
    for (const auto& [leaf, grey] : source.greys) EXPECT_EQ(source.renders[leaf], 1);
  }
}

TEST_P(PyramidWalk, HandsOnUpToDateTilesWithoutRenderingThem) {
  run(request());
  const std::map<TileId, Digest> first = sink.contents;
  sink.wants_pixels = true;
  const WalkResult again = run(request());
  EXPECT_THAT(source.renders, IsEmpty());
  EXPECT_EQ(again.leaves_made + again.parents_made, 0);
  EXPECT_EQ(sink.contents, first);
  expect_each_tile_once_and_children_first();
  expect_every_leaf_in_its_place();
}

TEST_P(PyramidWalk, RemakesOnlyAChangedLeafAndItsAncestors) {
  run(request());
  source.greys[some_leaf] = 255;
  sink.wants_pixels = true;
  const WalkResult result = run(request());
  EXPECT_THAT(source.renders, ElementsAre(Key(some_leaf)));
  EXPECT_EQ(result.parents_made, levels - 1);
  expect_every_leaf_in_its_place();
}

TEST_P(PyramidWalk, ADryRunCountsTilesAndMakesNone) {
  WalkRequest dry = request();
  dry.policy.dry_run = true;
  const WalkResult result = run(dry);
  EXPECT_EQ(result.leaves_made + result.parents_made, whole_pyramid().size());
  EXPECT_THAT(source.renders, IsEmpty());
  EXPECT_TRUE(std::filesystem::is_empty(work.path));
}

TEST_P(PyramidWalk, ShardsShareTheLeavesAndLeaveOnlyParentsToTheLastRun) {
  constexpr int shards = 3;
  std::vector<TileId> made;
  for (int number = 1; number <= shards; ++number) {
    WalkRequest part = request();
    keep_to_shard(part.leaves, {number, shards});
    EXPECT_THAT(run(part).leaves_made,
                testing::AnyOf(source.greys.size() / shards, source.greys.size() / shards + 1));
    made.insert(made.end(), sink.order.begin(), sink.order.end());
  }
  EXPECT_EQ(std::set(made.begin(), made.end()).size(), made.size());

  sink.wants_pixels = true;
  const WalkResult last = run(request());
  EXPECT_THAT(source.renders, IsEmpty());
  // A parent that a shard had made without all its children would be made twice.
  EXPECT_EQ(made.size() + last.parents_made, whole_pyramid().size());
  expect_every_leaf_in_its_place();
}

TEST_P(PyramidWalk, ADamagedInputLeavesAHoleAndIsReported) {
  source.damaged = {some_leaf};
  sink.wants_pixels = true;
  EXPECT_THAT(run(request()).faults, ElementsAre(Key(some_leaf)));
  source.greys.erase(some_leaf);
  expect_each_tile_once_and_children_first();
  expect_every_leaf_in_its_place();
}

TEST_P(PyramidWalk, ADamagedInputKeepsTheMasterThatItHad) {
  run(request());
  const test::Snapshot before = test::snapshot(work.path);
  source.damaged = {some_leaf};
  sink.wants_pixels = true;
  WalkRequest forced = request();
  forced.policy.force = true;
  EXPECT_THAT(run(forced).faults, ElementsAre(Key(some_leaf)));
  EXPECT_THAT(test::differences(before, test::snapshot(work.path)), IsEmpty());
  expect_each_tile_once_and_children_first();
  expect_every_leaf_in_its_place();
}

TEST_P(PyramidWalk, ADamagedMasterIsMadeAgainFromItsInput) {
  run(request());
  const test::Snapshot before = test::snapshot(work.path);
  test::write(work / "masters/0/-1/2.png", "decayed");
  run(request());
  EXPECT_THAT(source.renders, ElementsAre(Key(some_leaf)));
  EXPECT_THAT(test::differences(before, test::snapshot(work.path)), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Threads, PyramidWalk, testing::Values(1, 3, 8));

}  // namespace
}  // namespace tilewright

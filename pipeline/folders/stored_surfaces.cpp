#include "pipeline/folders/stored_surfaces.hpp"

#include <mutex>

#include "pipeline/folders/stored_leaves.hpp"

namespace tilewright {
namespace {

class SurfaceCollector : public TileSink {
 public:
  explicit SurfaceCollector(Surfaces& surfaces) : surfaces_(surfaces) {}

  void accept(const Tile& tile) override {
    TileSurface surface = tile.pixels().surface;
    const std::lock_guard lock(mutex_);
    surfaces_.tiles[tile.id.index] = std::move(surface);
  }

 private:
  Surfaces& surfaces_;
  std::mutex mutex_;
};

}  // namespace

Surfaces read_surfaces(const std::filesystem::path& work_folder, const Run& run) {
  WorkFolder work(work_folder);
  const WorkState state = work.required_state();
  if (!state.altitude)
    throw Error(work_folder, "has no surface, since it was made without --relief",
                "Build it with --relief auto");
  Surfaces surfaces{{}, state.grid, *state.altitude};
  SurfaceCollector collector(surfaces);
  WalkRequest request = request_from_masters("Reading surfaces", work, state, {});
  request.sinks = {&collector};
  const WalkResult walked = walk(request, run);
  if (!walked.faults.empty()) throw InputError(walked.faults.begin()->second);
  return surfaces;
}

}  // namespace tilewright

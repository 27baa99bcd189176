#include "crop/balance/measure_exposure.hpp"

#include <fmt/core.h>
#include <set>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "crop/balance/exposure_fit.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::array<int, 2>, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Samples the overlaps of all new screenshots. It goes column by column, so that it holds only three columns
/// of thumbnails and decodes each screenshot once.
class ExposureSampler {
 public:
  ExposureSampler(const Balance& known, std::span<const TileIndex> cameras, ShotLibrary& shots,
                  const Run& run)
      : known_(known), shots_(shots), with_rims_(shots.capture().compares_rims(shots.pitches())), run_(run) {
    std::vector<char> is_new(cameras.size());
    parallel_for(cameras.size(), run.jobs,
                 [&](std::size_t i) { is_new[i] = static_cast<char>(!known_gain(cameras[i])); });
    for (std::size_t i = 0; i < cameras.size(); ++i) {
      if (is_new[i] != 0) unknown.push_back(cameras[i]);
    }
    std::ranges::sort(unknown);
    if (unknown.empty()) return;

    Progress progress(run.reporter, "Comparing exposures", unknown.size());
    for (auto first = unknown.begin(); first != unknown.end();) {
      const std::span column(first, std::ranges::upper_bound(unknown, first->x, {}, &TileIndex::x));
      load_around(column);
      compare_column(column, progress);
      first += std::ssize(column);
    }
  }

  std::vector<TileIndex> unknown;
  std::set<TileIndex> damaged;
  std::vector<ExposurePair> pairs;

 private:
  [[nodiscard]] std::optional<double> known_gain(TileIndex camera) const {
    const auto exposure = known_.shots.find(shots_.capture().lattice().camera_of(camera));
    try {
      return exposure != known_.shots.end() && exposure->second.content == shots_.digest(camera)
                 ? std::optional(exposure->second.gain)
                 : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::optional<std::size_t> number_of(TileIndex camera) const {
    const auto found = std::ranges::lower_bound(unknown, camera);
    return found != unknown.end() && *found == camera ? std::optional<std::size_t>(found - unknown.begin())
                                                      : std::nullopt;
  }

  [[nodiscard]] std::optional<Thumbnail> thumbnail_of(TileIndex camera) const {
    if (!shots_.is_on_disk(camera)) {
      const std::optional<TilePixels> master =
          shots_.has(camera) ? shots_.masters().pixels(camera) : std::nullopt;
      return master && !master->image.has_alpha()
                 ? std::optional(Thumbnail::of_tile(master->image, shots_.pitch()))
                 : std::nullopt;
    }
    if (!number_of(camera) && !known_gain(camera)) return std::nullopt;
    try {
      static_cast<void>(shots_.digest(camera));  // Now, while the file is in the system's cache.
      const std::shared_ptr<const DecodedShot> shot = shots_.load(camera, ShotLibrary::Part::whole);
      return Thumbnail::of_screenshot(shot->colours, shot->first, shots_.pitches(), with_rims_);
    } catch (const InputError&) {
      return std::nullopt;  // The damage is reported when that screenshot's tile is made.
    }
  }

  void load_around(std::span<const TileIndex> column) {
    std::erase_if(thumbnails_, [&](const auto& entry) { return entry.first.x < column.front().x - 1; });
    std::vector<decltype(thumbnails_)::iterator> wanted;
    for (const TileIndex camera : column) {
      for (const TileIndex around :
           {camera, camera.moved(1, 0), camera.moved(-1, 0), camera.moved(0, 1), camera.moved(0, -1)}) {
        if (const auto [entry, is_new] = thumbnails_.try_emplace(around); is_new) wanted.push_back(entry);
      }
    }
    parallel_for(wanted.size(), run_.jobs, [&](std::size_t i) {
      if (i + run_.lookahead() < wanted.size()) shots_.capture().expect(wanted[i + run_.lookahead()]->first);
      wanted[i]->second = thumbnail_of(wanted[i]->first);
    });
  }

  [[nodiscard]] std::vector<ExposurePair> pairs_of(TileIndex camera, const Thumbnail& own) const {
    std::vector<ExposurePair> found;
    for (const auto [east, south] : directions) {
      const TileIndex other = camera.moved(east, -south);
      const std::optional<Thumbnail>& theirs = thumbnails_.at(other);
      const std::optional<std::size_t> second = number_of(other);
      if (!theirs || (second && other < camera)) continue;
      ExposurePair pair{number_of(camera).value(),
                        {east, south},
                        second,
                        std::nullopt,
                        sample_exposure(own, *theirs, {east, south})};
      if (!second && shots_.is_on_disk(other)) pair.known_gain = known_gain(other);
      if (!pair.samples.empty()) found.push_back(std::move(pair));
    }
    return found;
  }

  void compare_column(std::span<const TileIndex> column, Progress& progress) {
    std::vector<std::vector<ExposurePair>> found(column.size());
    parallel_for(column.size(), run_.jobs, [&](std::size_t i) {
      if (const std::optional<Thumbnail>& own = thumbnails_.at(column[i]))
        found[i] = pairs_of(column[i], *own);
      progress.advance();
    });
    for (std::size_t i = 0; i < column.size(); ++i) {
      if (!thumbnails_.at(column[i])) damaged.insert(column[i]);
      std::ranges::move(found[i], std::back_inserter(pairs));
    }
  }

  const Balance& known_;
  ShotLibrary& shots_;
  PerAxis<bool> with_rims_;
  const Run& run_;
  std::map<TileIndex, std::optional<Thumbnail>> thumbnails_;
};

}  // namespace

Balance measure_exposure(Balance balance, std::span<const TileIndex> cameras, ShotLibrary& shots,
                         const Run& run) {
  // A vignette that was fitted to a few screenshots is poor, so it is fitted again once there are more.
  constexpr std::size_t few = 9;
  const auto is_on_disk = [&](const auto& entry) {
    return shots.is_on_disk(shots.capture().lattice().tile_of(entry.first));
  };
  if (balance.shots.size() < few && cameras.size() >= few && std::ranges::all_of(balance.shots, is_on_disk))
    balance = {};

  const ExposureSampler sampler(balance, cameras, shots, run);
  const std::size_t valid = sampler.unknown.size() - sampler.damaged.size();
  if (valid == 0) return balance;
  if (sampler.pairs.empty() && valid > 1) {
    run.reporter.warn(fmt::format("{} overlap too little to be balanced, and keep their exposure",
                                  counted(valid, "screenshot")));
  }

  const bool is_all_new = std::ranges::none_of(balance.shots, [&](const auto& entry) {
    const TileIndex camera = shots.capture().lattice().tile_of(entry.first);
    return shots.has(camera) && !std::ranges::binary_search(sampler.unknown, camera);
  });
  if (is_all_new) balance = {};
  std::vector<ExposureCorrection> corrections =
      fit_exposure(sampler.unknown.size(), sampler.pairs, balance.vignette, is_all_new);
  for (std::size_t i = 0; i < corrections.size(); ++i) {
    const TileIndex camera = sampler.unknown[i];
    if (sampler.damaged.contains(camera)) continue;
    corrections[i].content = shots.digest(camera);
    balance.shots[shots.capture().lattice().camera_of(camera)] = corrections[i];
  }
  return balance;
}

}  // namespace tilewright

#include "crop/balance/measure_exposure.hpp"

#include <fmt/core.h>
#include <set>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "crop/balance/exposure_fit.hpp"
#include "crop/balance/exposure_samples.hpp"
#include "crop/ortho/shot_library.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::array<int, 2>, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The pictures whose exposures are compared. Any thread may call the functions.
struct ComparedPictures {
  const GridPictures& files;
  /// The digest of a picture that is on disk or has a master. Throws InputError.
  std::function<Digest(TileIndex)> digest;
  /// The thumbnail of a picture that is on disk. Throws InputError.
  std::function<Thumbnail(TileIndex)> thumbnail;
  /// For a picture that is gone, whether a master stands in for it, and that master's thumbnail.
  std::function<bool(TileIndex)> has_master = [](TileIndex) { return false; };
  std::function<std::optional<Thumbnail>(TileIndex)> master = [](TileIndex) { return std::nullopt; };
};

/// Samples the overlaps of all new screenshots. It goes column by column, so that it holds only three columns
/// of thumbnails and decodes each screenshot once.
class ExposureSampler {
 public:
  ExposureSampler(const Balance& known, std::span<const TileIndex> cameras, const ComparedPictures& pictures,
                  const Run& run)
      : known_(known), pictures_(pictures), run_(run) {
    std::vector<char> is_new(cameras.size());
    parallel_for(cameras.size(), run.jobs,
                 [&](std::size_t i) { is_new[i] = static_cast<char>(!known_gains(cameras[i])); });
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
  [[nodiscard]] std::optional<cv::Vec3d> known_gains(TileIndex camera) const {
    const auto known = known_.shots.find(pictures_.files.lattice().camera_of(camera));
    try {
      if (known == known_.shots.end() || known->second.content != pictures_.digest(camera))
        return std::nullopt;
      return cv::Vec3d(known->second.cast.data()) + cv::Vec3d::all(known->second.gain);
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
    if (!pictures_.files.has(camera))
      return pictures_.has_master(camera) ? pictures_.master(camera) : std::nullopt;
    if (!number_of(camera) && !known_gains(camera)) return std::nullopt;
    try {
      Thumbnail thumbnail = pictures_.thumbnail(camera);
      static_cast<void>(pictures_.digest(camera));  // Now, while the file is in the system's cache.
      return thumbnail;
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
      if (i + run_.lookahead() < wanted.size()) pictures_.files.expect(wanted[i + run_.lookahead()]->first);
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
      if (!second && pictures_.files.has(other)) pair.known_gains = known_gains(other);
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
  const ComparedPictures& pictures_;
  const Run& run_;
  std::map<TileIndex, std::optional<Thumbnail>> thumbnails_;
};

Balance with_new_pictures(Balance balance, std::span<const TileIndex> cameras,
                          const ComparedPictures& pictures, const Run& run) {
  const CameraGrid& lattice = pictures.files.lattice();
  // A vignette that was fitted to a few screenshots is poor, so it is fitted again once there are more.
  constexpr std::size_t few = 9;
  const auto is_on_disk = [&](const auto& entry) { return pictures.files.has(lattice.tile_of(entry.first)); };
  if (balance.shots.size() < few && cameras.size() >= few && std::ranges::all_of(balance.shots, is_on_disk))
    balance = {};

  const ExposureSampler sampler(balance, cameras, pictures, run);
  const std::size_t valid = sampler.unknown.size() - sampler.damaged.size();
  if (valid == 0) return balance;
  if (sampler.pairs.empty() && valid > 1) {
    run.reporter.warn(fmt::format(
        "{} have too little in common with their neighbours to be balanced, and keep their exposure",
        counted(valid, "picture")));
  }

  const bool is_all_new = std::ranges::none_of(balance.shots, [&](const auto& entry) {
    const TileIndex camera = lattice.tile_of(entry.first);
    return (pictures.files.has(camera) || pictures.has_master(camera)) &&
           !std::ranges::binary_search(sampler.unknown, camera);
  });
  if (is_all_new) balance = {};
  std::vector<ExposureCorrection> corrections =
      fit_exposure(sampler.unknown.size(), sampler.pairs, balance.response, is_all_new);
  for (std::size_t i = 0; i < corrections.size(); ++i) {
    const TileIndex camera = sampler.unknown[i];
    if (sampler.damaged.contains(camera)) continue;
    corrections[i].content = pictures.digest(camera);
    balance.shots[lattice.camera_of(camera)] = corrections[i];
  }
  return balance;
}

}  // namespace

Balance measure_exposure(Balance balance, std::span<const TileIndex> cameras, ShotLibrary& shots,
                         const Run& run) {
  const PerAxis<bool> with_rims = shots.capture().compares_rims(shots.pitches());
  const auto thumbnail = [&](TileIndex camera) {
    const std::shared_ptr<const DecodedShot> shot = shots.load(camera, ShotLibrary::Part::for_exposure);
    return Thumbnail::of_screenshot(shot->colours, shot->first, shots.pitches(), with_rims);
  };
  const auto master = [&](TileIndex camera) {
    const std::optional<TilePixels> tile = shots.masters().pixels(camera);
    return tile && !tile->image.has_alpha() ? std::optional(Thumbnail::of_tile(tile->image, shots.pitch()))
                                            : std::nullopt;
  };
  return with_new_pictures(std::move(balance), cameras,
                           {shots.capture(), [&](TileIndex camera) { return shots.digest(camera); },
                            thumbnail, [&](TileIndex camera) { return shots.has(camera); }, master},
                           run);
}

Balance measure_exposure(Balance balance, std::span<const TileIndex> cells, const GridPictures& pictures,
                         const std::function<Image(TileIndex)>& draw, const Run& run) {
  return with_new_pictures(std::move(balance), cells,
                           {pictures, [&](TileIndex cell) { return pictures.open(cell).digest(); },
                            [&](TileIndex cell) { return Thumbnail::of_borders(draw(cell)); }},
                           run);
}

}  // namespace tilewright

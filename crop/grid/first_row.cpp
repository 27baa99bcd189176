#include "crop/grid/first_row.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/io/platform.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "crop/grid/overlap_match.hpp"
#include "crop/pitch/pair_pitch.hpp"

namespace tilewright {
namespace {

constexpr int first_row_version = 1;  ///< Raise it when the same pair gives another vote.
constexpr std::size_t pairs_to_rank = 256;
constexpr std::size_t max_row_pairs = 48;

// The weights of a pair's vote, by how its pictures join.
constexpr int edges_meet = 1;
constexpr int ground_is_shared = 2;

/// The southern cell of each pair to try. The largest files come first, since those are land.
std::vector<TileIndex> pairs_to_try(const GridPictures& pictures) {
  std::vector<std::pair<Digest, TileIndex>> scattered;
  for (const TileIndex cell : pictures.cells()) {
    if (pictures.has(cell) && pictures.has(cell.moved(0, 1))) scattered.emplace_back(key_of(cell), cell);
  }
  std::ranges::sort(scattered);
  scattered.resize(std::min(scattered.size(), pairs_to_rank));
  std::multimap<std::uint64_t, TileIndex, std::greater<>> by_size;
  const auto bytes_at = [&](TileIndex cell) {
    return status_of(pictures.path_of(cell)).value_or(FileStatus{}).size;
  };
  for (const auto& [scatter, cell] : scattered)
    by_size.emplace(std::min(bytes_at(cell), bytes_at(cell.moved(0, 1))), cell);
  std::vector<TileIndex> cells;
  for (const auto& [size, cell] : by_size) cells.push_back(cell);
  cells.resize(std::min(cells.size(), max_row_pairs));
  return cells;
}

int join_strength(const Image& north, const Image& south) {
  if (measure_pair(CentreBands(north).north_to_south, CentreBands(south).north_to_south))
    return ground_is_shared;
  const std::optional<Overlap> overlap = match_overlap(grey_of(north, true), grey_of(south, true));
  if (!overlap) return 0;
  return overlap->width >= Pixels{1} ? ground_is_shared : edges_meet;
}

/// A pair's vote: positive if it joins as the lattice has it, negative if it joins the other way round, and
/// nullopt if it is blank.
std::optional<int> compare_rows(std::array<std::optional<InputPicture>, 2>& pair, const Run& run) {
  std::array<cv::Mat1b, 2> bands;
  parallel_for(2, run.jobs,
               [&](std::size_t i) { bands.at(i) = read_north_to_south_band(pair.at(i).value().file()); });
  if (measure_pair(bands[1], bands[0])) return ground_is_shared;

  std::array<Image, 2> images;
  parallel_for(2, run.jobs, [&](std::size_t i) { images.at(i) = pair.at(i).value().file().read_all(); });
  const auto& [south, north] = images;
  const int as_it_is = join_strength(north, south);
  if (as_it_is == ground_is_shared) return as_it_is;
  const int tally = as_it_is - join_strength(south, north);
  const bool is_textured = has_textured_seam(grey_of(north, true), grey_of(south, true)) &&
                           has_textured_seam(grey_of(south, true), grey_of(north, true));
  return tally != 0 || is_textured ? std::optional(tally) : std::nullopt;
}

std::optional<int> vote_of(const GridPictures& pictures, TileIndex south, const Run& run) {
  try {
    std::array<std::optional<InputPicture>, 2> pair;
    parallel_for(2, run.jobs,
                 [&](std::size_t i) { pair.at(i) = pictures.open(south.moved(0, static_cast<int>(i))); });
    const Digest slot = key_of("rows", pair[0]->digest(), pair[1]->digest());
    const Digest key = key_of(first_row_version);
    std::optional<std::string> vote = pictures.journal().recall(slot, key);
    if (!vote) {
      const std::optional<int> found = compare_rows(pair, run);
      vote = found ? std::to_string(*found) : "blank";
      pictures.journal().record(slot, key, *vote);
    }
    const std::optional<std::int64_t> number = parse_integer(*vote);
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // The damage is reported when the picture's tile is made.
  }
}

}  // namespace

std::optional<FirstRow> find_first_row(const GridPictures& pictures, std::optional<FirstRow> expected,
                                       const Run& run) {
  constexpr int sure = 2 * ground_is_shared;
  CameraGrid lattice = pictures.lattice();
  const FirstRow assumed = expected.value_or(FirstRow::south);
  if (lattice.first_row != assumed) lattice = {lattice.step, lattice.phase, assumed};
  const GridPictures stacked = pictures.on(lattice);

  int tally = 0;
  int textured = 0;
  const auto is_clear = [&](int least) {
    return std::abs(tally) >= least && 2 * std::abs(tally) >= textured;
  };
  for (const TileIndex south : pairs_to_try(stacked)) {
    const std::optional<int> vote = vote_of(stacked, south, run);
    tally += vote.value_or(0);
    textured += vote ? 1 : 0;
    if (is_clear(expected && tally > 0 ? ground_is_shared : sure)) break;
  }
  if (!is_clear(expected && tally < 0 ? ground_is_shared : edges_meet)) return std::nullopt;
  return (tally > 0) == (assumed == FirstRow::south) ? FirstRow::south : FirstRow::north;
}

}  // namespace tilewright

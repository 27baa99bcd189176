#include "export/surface_heights.hpp"

#include <fmt/format.h>
#include <Eigen/SparseCholesky>
#include <numeric>
#include <optional>

#include "core/error.hpp"
#include "core/file_writer.hpp"
#include "core/limits.hpp"
#include "core/statistics.hpp"

namespace tilewright {
namespace {

constexpr int last_node = TileSurface::nodes - 1;

struct Placed {
  const TileSurface* surface = nullptr;
  int number = 0;
  double camera = 0;  ///< Its height.
};

/// Each tile knows only depths below its own camera. Where two tiles meet they show the same ground, which
/// gives the difference between their cameras' heights.
class JoinedSurfaces {
 public:
  JoinedSurfaces(const Surfaces& surfaces, Metres lowest) : altitude_(surfaces.altitude.value) {
    for (const auto& [index, surface] : surfaces.tiles) {
      if (!surface.empty() && !measured_depths(surface).empty())
        tiles_.emplace(index, Placed{&surface, static_cast<int>(tiles_.size())});
    }
    pieces_.resize(tiles_.size());
    std::iota(pieces_.begin(), pieces_.end(), 0);
    solve_cameras();
    settle_pieces(lowest.value);
  }

  [[nodiscard]] std::size_t pieces() const { return piece_count_; }

  /// `across` and `down` are from 0 to under 1 in the tile.
  [[nodiscard]] std::optional<double> height_at(TileIndex tile, double across, double down) const {
    const auto placed = tiles_.find(tile);
    if (placed == tiles_.end()) return std::nullopt;
    const TileSurface& surface = *placed->second.surface;
    const int column = static_cast<int>(across * last_node);
    const int row = static_cast<int>(down * last_node);
    if (!is_near_measured(surface, column, row)) return std::nullopt;
    const auto along = [&](int y) {
      return std::lerp(depth(surface, column, y), depth(surface, column + 1, y), across * last_node - column);
    };
    return placed->second.camera - std::lerp(along(row), along(row + 1), down * last_node - row);
  }

 private:
  [[nodiscard]] double depth(const TileSurface& surface, int column, int row) const {
    return altitude_ / surface.scale(column, row);
  }

  [[nodiscard]] std::vector<double> measured_depths(const TileSurface& surface) const {
    std::vector<double> depths;
    for (int row = 0; row <= last_node; row += 4) {
      for (int column = 0; column <= last_node; column += 4) {
        if (surface.is_measured(column, row)) depths.push_back(depth(surface, column, row));
      }
    }
    return depths;
  }

  /// This close to what was measured, the surface is bridged and not yet eased towards the plain crop.
  static bool is_near_measured(const TileSurface& surface, int column, int row) {
    for (const int down : {0, -3, 3, -6, 6}) {
      for (const int across : {0, -3, 3, -6, 6}) {
        if (surface.is_measured(std::clamp(column + across, 0, last_node),
                                std::clamp(row + down, 0, last_node)))
          return true;
      }
    }
    return false;
  }

  /// How much higher the camera to the east or the north is, by each node that both tiles measured.
  [[nodiscard]] std::vector<double> rises(const TileSurface& own, const TileSurface& other,
                                          bool to_east) const {
    std::vector<double> found;
    for (int i = 0; i <= last_node; ++i) {
      const auto [x, y, other_x, other_y] =
          to_east ? std::array{last_node, i, 0, i} : std::array{i, 0, i, last_node};
      if (own.is_measured(x, y) && other.is_measured(other_x, other_y))
        found.push_back(depth(other, other_x, other_y) - depth(own, x, y));
    }
    return found;
  }

  int piece_of(int number) {
    while (pieces_[number] != number) number = pieces_[number] = pieces_[pieces_[number]];
    return number;
  }

  void solve_cameras() {
    constexpr std::size_t least_nodes = 4;
    constexpr double anchor = 1e-8;  // Only so that each piece has some height.
    const auto count = static_cast<Eigen::Index>(tiles_.size());
    std::vector<Eigen::Triplet<double>> entries;
    Eigen::VectorXd pull = Eigen::VectorXd::Zero(count);
    for (const auto& [index, own] : tiles_) {
      entries.emplace_back(own.number, own.number, anchor);
      for (const bool to_east : {true, false}) {
        const auto other = tiles_.find(to_east ? index.moved(1, 0) : index.moved(0, 1));
        const std::vector<double> found = other != tiles_.end()
                                              ? rises(*own.surface, *other->second.surface, to_east)
                                              : std::vector<double>{};
        if (found.size() < least_nodes) continue;
        const auto [a, b] = std::pair(own.number, other->second.number);
        const double weight = static_cast<double>(found.size()) / TileSurface::nodes;
        entries.insert(entries.end(), {{a, a, weight}, {b, b, weight}, {a, b, -weight}, {b, a, -weight}});
        pull[a] -= weight * median(found);
        pull[b] += weight * median(found);
        pieces_[piece_of(a)] = piece_of(b);
      }
    }
    if (count == 0) return;
    Eigen::SparseMatrix<double> normal(count, count);
    normal.setFromTriplets(entries.begin(), entries.end());
    const Eigen::VectorXd cameras = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(normal).solve(pull);
    for (auto& [index, tile] : tiles_) tile.camera = cameras[tile.number];
  }

  void settle_pieces(double lowest) {
    constexpr double false_matches = 0.02;
    std::map<int, std::vector<double>> heights;
    for (const auto& [index, tile] : tiles_) {
      for (const double below : measured_depths(*tile.surface))
        heights[piece_of(tile.number)].push_back(tile.camera - below);
    }
    std::map<int, double> floors;
    for (auto& [piece, all] : heights) floors[piece] = quantile(std::move(all), false_matches);
    for (auto& [index, tile] : tiles_) tile.camera += lowest - floors[piece_of(tile.number)];
    piece_count_ = floors.size();
  }

  double altitude_;
  std::map<TileIndex, Placed> tiles_;
  std::vector<int> pieces_;  ///< A union-find forest over the tiles' numbers.
  std::size_t piece_count_ = 0;
};

}  // namespace

HeightsReport write_surface_heights(const std::filesystem::path& path, const Surfaces& surfaces, Metres cell,
                                    Metres lowest) {
  const JoinedSurfaces joined(surfaces, lowest);
  if (joined.pieces() == 0)
    throw Error("no surface was recovered, as no neighbouring screenshots matched",
                "Check that the capture shows land");
  std::vector<TileIndex> indices;
  for (const auto& [index, surface] : surfaces.tiles) indices.push_back(index);
  const TileRange range = TileRange::around(indices);
  const int most_cells = std::min(last_node, limits::picture_side / std::max(range.columns(), range.rows()));
  const int cells =
      static_cast<int>(std::clamp(std::round(surfaces.grid.step / cell), 1.0, 1.0 * most_cells));
  HeightsReport report{
      {range.columns() * cells, range.rows() * cells}, surfaces.grid.step / cells, lowest, joined.pieces()};

  const WorldRect ground = surfaces.grid.ground_of(range);
  StagedFile file(path);
  file.append(bytes_of(fmt::format(
      "ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n", report.size.width,
      report.size.height, ground.west.value, ground.south.value, report.cell.value)));
  for (int row = 0; row < report.size.height; ++row) {
    std::string line;
    for (int column = 0; column < report.size.width; ++column) {
      const std::optional<double> height =
          joined.height_at({range.south_west.x + column / cells, range.north_east.z - row / cells},
                           (column % cells + 0.5) / cells, (row % cells + 0.5) / cells);
      line += height ? fmt::format("{:.2f} ", *height) : "-9999 ";
      report.highest = std::max(report.highest, Metres{rounded_to(height.value_or(lowest.value), 2)});
    }
    line.back() = '\n';
    file.append(bytes_of(line));
  }
  file.finish();
  return report;
}

}  // namespace tilewright

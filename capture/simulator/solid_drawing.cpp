#include "capture/simulator/solid_drawing.hpp"

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>
#include <optional>

namespace tilewright {
namespace {

/// Samples along each side of a pixel. The number is odd, so that one sample is at the pixel's centre.
constexpr int oversampling = 3;
/// Rows that are drawn at a time, which bounds the memory for their samples.
constexpr int strip_rows = 96;

/// The pixels of `view` that an upright box can cover.
cv::Rect pixels_under(const DownwardView& view, Spot centre, double reach, double bottom, double top) {
  cv::Rect2d all;
  for (const double level : {bottom, top}) {
    all |= cv::Rect2d(view.project(centre - Spot(reach, reach), level),
                      view.project(centre + Spot(reach, reach), level));
  }
  all &= cv::Rect2d({}, cv::Size2d(view.size));
  if (all.empty()) return {};
  return {cv::Point(cvFloor(all.x), cvFloor(all.y)), cv::Point(cvCeil(all.br().x), cvCeil(all.br().y))};
}

cv::Rect pixels_under(const DownwardView& view, const Building& building) {
  constexpr double footing = 2;  // The ground along a wall can be lower than at its ends.
  const Plot& plot = building.plot;
  return pixels_under(view, plot.centre, std::hypot(plot.length, plot.width) / 2, building.foot - footing,
                      building.ridge);
}

cv::Rect pixels_under(const DownwardView& view, const Crown& crown) {
  constexpr double outermost_leaf = 1.2;
  return pixels_under(view, crown.spot, outermost_leaf * crown.radius, crown.bottom, crown.top);
}

struct BuildingHit {
  double height = 0;
  cv::Vec3d colour;
};

/// Where a ray enters a building, which has no floor. The ray passes through `at_eaves` at the height of the
/// eaves, and moves by `ray` for each metre down.
std::optional<BuildingHit> hit_building(const Building& building, Spot at_eaves, Spot ray) {
  const Plot& plot = building.plot;
  const Spot across(-plot.along.y, plot.along.x);
  const auto local = [&](Spot vector) { return Spot(vector.dot(plot.along), vector.dot(across)); };
  const Spot start = local(at_eaves - plot.centre);
  const Spot way = local(ray);

  // The building is all that lies behind each of its faces, so the ray is clipped by one face after another.
  double enters = -std::numeric_limits<double>::infinity();
  double leaves = std::numeric_limits<double>::infinity();
  cv::Vec3d entered;
  const auto clip = [&](const cv::Vec3d& normal, double distance) {
    const double outside = normal.dot({start.x, start.y, 0}) - distance;
    const double closing = -normal.dot({way.x, way.y, -1});
    if (closing > 0) {
      if (outside / closing > enters) entered = normal;
      enters = std::max(enters, outside / closing);
    } else {
      leaves = std::min(leaves, outside / std::min(closing, -1e-15));
    }
  };
  const double rise = building.ridge - building.eaves;
  for (const double side : {-1.0, 1.0}) {
    clip({0, side * rise / (plot.width / 2), 1}, rise);
    clip({side, 0, 0}, plot.length / 2);
    clip({0, side, 0}, plot.width / 2);
  }
  if (enters > leaves) return std::nullopt;

  const Spot place = start + way * enters;
  const double height = building.eaves - enters;
  if (entered[2] > 0) return BuildingHit{height, building.roof_at(place)};
  return BuildingHit{height, building.wall_at(entered[0] == 0 ? place.x : place.y, height,
                                              plot.along * entered[0] + across * entered[1])};
}

/// Some rows of a sight, with several samples for each pixel and a depth test.
class SampledStrip {
 public:
  SampledStrip(const DownwardView& view, const Sight& sight, const cv::Rect& pixels)
      : view_{view.spot, view.height, view.focal_length * oversampling, view.size * oversampling},
        pixels_(pixels),
        window_(pixels.tl() * oversampling, pixels.size() * oversampling) {
    cv::resize(sight.colours(pixels), samples_.colours, window_.size(), 0, 0, cv::INTER_NEAREST);
    cv::resize(sight.heights(pixels), samples_.heights, window_.size(), 0, 0, cv::INTER_NEAREST);
    samples_.kinds = cv::Mat1b(window_.size(), Sight::ground);
  }

  void draw(const Building& building) {
    const cv::Rect area = pixels_under(view_, building) & window_;
    for (int y = area.y; y < area.br().y; ++y) {
      for (int x = area.x; x < area.br().x; ++x) {
        const Spot ray = view_.ray_through(x + 0.5, y + 0.5);
        if (const auto hit = hit_building(building, view_.spot + ray * (view_.height - building.eaves), ray))
          show({x, y}, hit->height, hit->colour, Sight::building);
      }
    }
  }

  void draw(const Crown& crown) {
    if ((pixels_under(view_, crown) & window_).empty()) return;
    for (const Leaf& leaf : crown.leaves()) draw(leaf);
  }

  void store_in(Sight& sight) const {
    cv::Mat3b colours = sight.colours(pixels_);
    cv::resize(samples_.colours, colours, pixels_.size(), 0, 0, cv::INTER_AREA);
    for (int y = 0; y < pixels_.height; ++y) {
      for (int x = 0; x < pixels_.width; ++x) {
        const cv::Point centre(x * oversampling + oversampling / 2, y * oversampling + oversampling / 2);
        sight.heights(pixels_.y + y, pixels_.x + x) = samples_.heights(centre);
        sight.kinds(pixels_.y + y, pixels_.x + x) = samples_.kinds(centre);
      }
    }
  }

 private:
  void draw(const Leaf& leaf) {
    const cv::Point2d centre = view_.project(leaf.spot, leaf.height) - cv::Point2d(0.5, 0.5);
    const double radius = leaf.radius * view_.scale_at(leaf.height);
    const int last_row = std::min(cvFloor(centre.y + radius), window_.br().y - 1);
    for (int y = std::max(cvCeil(centre.y - radius), window_.y); y <= last_row; ++y) {
      const double half = std::sqrt(std::max(0.0, radius * radius - (y - centre.y) * (y - centre.y)));
      const int last = std::min(cvFloor(centre.x + half), window_.br().x - 1);
      for (int x = std::max(cvCeil(centre.x - half), window_.x); x <= last; ++x)
        show({x, y}, leaf.height, leaf.colour, Sight::tree);
    }
  }

  void show(cv::Point sample, double height, const cv::Vec3b& colour, Sight::Kind kind) {
    const cv::Point at = sample - window_.tl();
    if (height <= samples_.heights(at)) return;
    samples_.heights(at) = static_cast<float>(height);
    samples_.colours(at) = colour;
    samples_.kinds(at) = kind;
  }

  DownwardView view_;  ///< Its pixels are the samples.
  cv::Rect pixels_;
  cv::Rect window_;
  Sight samples_;
};

}  // namespace

Solids solids_in(const DownwardView& view, const Solids& solids) {
  const auto shows = [&](const auto& solid) { return !pixels_under(view, solid).empty(); };
  Solids seen;
  std::ranges::copy_if(solids.buildings, std::back_inserter(seen.buildings), shows);
  std::ranges::copy_if(solids.crowns, std::back_inserter(seen.crowns), shows);
  return seen;
}

void draw_solids(const DownwardView& view, const Solids& solids, Sight& sight) {
  sight.kinds.create(view.size);
  for (int top = 0; top < view.size.height; top += strip_rows) {
    SampledStrip strip(view, sight, {0, top, view.size.width, std::min(strip_rows, view.size.height - top)});
    for (const Building& building : solids.buildings) strip.draw(building);
    for (const Crown& crown : solids.crowns) strip.draw(crown);
    strip.store_in(sight);
  }
}

}  // namespace tilewright

#include "world/zone_area.hpp"

#define GEOS_USE_ONLY_R_API
#include <fmt/core.h>
#include <geos_c.h>

#include <limits>

#include "core/text.hpp"

namespace tilewright {
namespace {

GEOSContextHandle_t geos() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(GEOS_init_r(),
                                                                                             GEOS_finish_r);
  return context.get();
}

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
  void operator()(const GEOSPreparedGeometry* prepared) const {
    GEOSPreparedGeom_destroy_r(geos(), prepared);
  }
  void operator()(GEOSSTRtree* tree) const { GEOSSTRtree_destroy_r(geos(), tree); }
  void operator()(char* text) const { GEOSFree_r(geos(), text); }
};
template <typename Object>
using Owned = std::unique_ptr<Object, Destroy>;

GEOSGeometry* make_ring(const Ring& ring) {
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), static_cast<unsigned>(ring.size() + 1), 2);
  for (unsigned i = 0; i <= ring.size(); ++i) {
    const WorldPoint& position = ring[i % ring.size()].position;
    GEOSCoordSeq_setXY_r(geos(), sequence, i, position.x.value, position.z.value);
  }
  return GEOSGeom_createLinearRing_r(geos(), sequence);
}

Owned<GEOSGeometry> make_polygon(const Zone& zone) {
  std::vector<GEOSGeometry*> rings;
  rings.reserve(zone.rings.size());
  for (const Ring& ring : zone.rings) rings.push_back(make_ring(ring));
  return Owned<GEOSGeometry>(GEOSGeom_createPolygon_r(geos(), rings.front(), rings.data() + 1,
                                                      static_cast<unsigned>(rings.size() - 1)));
}

Owned<GEOSGeometry> make_point(WorldPoint point) {
  return Owned<GEOSGeometry>(GEOSGeom_createPointFromXY_r(geos(), point.x.value, point.z.value));
}

bool is_between_planes(const Zone& zone, const Vertex& vertex) {
  if (!vertex.height) return true;
  const std::array place{vertex.position.x.value, vertex.position.z.value, vertex.height->value};
  return std::ranges::none_of(zone.planes, [&](const Plane& plane) {
    double beyond = 0;
    for (std::size_t axis = 0; axis < place.size(); ++axis)
      beyond += (place[axis] - plane.position[axis]) * plane.normal[axis];
    return beyond > 0;
  });
}

struct Shape {
  const Zone* zone;
  Owned<GEOSGeometry> polygon;
  Owned<const GEOSPreparedGeometry> prepared;
};

}  // namespace

struct ZoneArea::State {
  std::vector<Shape> shapes;
  Owned<GEOSSTRtree> tree{GEOSSTRtree_create_r(geos(), 10)};
};

ZoneArea::ZoneArea(std::span<const Zone> zones) : state_(std::make_unique<State>()) {
  state_->shapes.reserve(zones.size());
  for (const Zone& zone : zones) {
    Shape& shape = state_->shapes.emplace_back(Shape{&zone, make_polygon(zone), nullptr});
    shape.prepared.reset(GEOSPrepare_r(geos(), shape.polygon.get()));
    GEOSSTRtree_insert_r(geos(), state_->tree.get(), shape.polygon.get(), &shape);
  }
}

ZoneArea::~ZoneArea() = default;

bool ZoneArea::contains(const Vertex& vertex) const {
  const Owned<GEOSGeometry> point = make_point(vertex.position);
  std::vector<const Shape*> near;
  const auto collect = [](void* shape, void* list) {
    static_cast<decltype(near)*>(list)->push_back(static_cast<const Shape*>(shape));
  };
  GEOSSTRtree_query_r(geos(), state_->tree.get(), point.get(), collect, &near);
  std::erase_if(near, [&](const Shape* shape) {
    return !is_between_planes(*shape->zone, vertex) ||
           GEOSPreparedIntersects_r(geos(), shape->prepared.get(), point.get()) != 1;
  });
  const auto any_holds = [&](const GEOSGeometry* probe) {
    return std::ranges::any_of(near, [&](const Shape* shape) {
      return GEOSPreparedContainsProperly_r(geos(), shape->prepared.get(), probe) == 1;
    });
  };
  if (any_holds(point.get())) return true;
  // On the edges of two zones, it is inside if they leave no gap around it. The odd angles avoid the edges.
  constexpr Metres hair{1e-6};
  return near.size() > 1 &&
         std::ranges::all_of(std::array{11.1, 83.1, 155.1, 227.1, 299.1}, [&](double degrees) {
           return any_holds(make_point(offset_from(vertex.position, hair, {degrees})).get());
         });
}

Metres ZoneArea::distance_to(WorldPoint point) const {
  if (state_->shapes.empty()) return {std::numeric_limits<double>::infinity()};
  Owned<GEOSGeometry> probe = make_point(point);
  // One of the two is the probe.
  const auto measure = [](const void* a, const void* b, double* distance, void* from) {
    return GEOSPreparedDistance_r(geos(), static_cast<const Shape*>(a == from ? b : a)->prepared.get(),
                                  static_cast<GEOSGeometry*>(from), distance);
  };
  const void* nearest = GEOSSTRtree_nearest_generic_r(geos(), state_->tree.get(), probe.get(), probe.get(),
                                                      measure, probe.get());
  Metres distance{std::numeric_limits<double>::infinity()};
  if (nearest != nullptr) measure(nearest, probe.get(), &distance.value, probe.get());
  return distance;
}

std::optional<std::string> fault_in_outline(const Zone& zone) {
  char* words = nullptr;
  GEOSGeometry* place = nullptr;
  if (GEOSisValidDetail_r(geos(), make_polygon(zone).get(), 0, &words, &place) != 0) return std::nullopt;
  const Owned<char> reason(words);
  const Owned<GEOSGeometry> location(place);
  WorldPoint at;
  GEOSGeomGetX_r(geos(), location.get(), &at.x.value);
  GEOSGeomGetY_r(geos(), location.get(), &at.z.value);
  const std::string lower = lower_case(reason.get());
  return fmt::format(
      "{} at {},{} ({})",
      lower.find("intersection") != std::string::npos ? "crosses itself" : "is not a sound polygon",
      rounded(at.x.value), rounded(at.z.value), lower);
}

}  // namespace tilewright

#pragma once

#include <array>

#include "world/point.hpp"

// What the readers of JSON and of tables share: which names mean what, and how a record becomes a point.
namespace tilewright {

enum class Role { x, y, z, north, name, kind, height, position, derived, other };

/// In any letter case, and with a unit such as "(m)" after it.
Role role_of(std::string_view key);

/// Points as they are read, before it is known which of three coordinates is up.
struct PointRecords {
  /// Without this, only kinds, names and heights are kept, which is quicker.
  bool keep_fields = true;
  std::vector<Point> points;
  /// What looked like data and was left out, each with its line.
  std::vector<std::string> passed_over;
  /// The points that had three coordinates, with the second. They stand as if that were their height.
  std::vector<std::pair<std::size_t, Metres>> middle_coordinates;
};

/// Collects one record. Each method throws a FormatError that names the line.
class PointRecord {
 public:
  PointRecord(PointRecords& records, std::size_t line);

  [[nodiscard]] bool wants(Role role) const {
    return role != Role::derived && (role != Role::other || records_.keep_fields);
  }

  /// For x, y, z and north.
  void set_coordinate(Role axis, double value);
  void set_height(double value) { point_.height = Metres{value}; }
  /// A name, a kind, or anything to keep.
  void add(Role role, Field field);
  /// `list_name` is what the file calls the list that holds the record.
  void finish(std::string_view list_name = {});

  [[noreturn]] void fail(const std::string& what) const;

 private:
  PointRecords& records_;
  Point point_;
  std::array<std::optional<Metres>, 4> coordinates_;
  std::string type_;
};

}  // namespace tilewright

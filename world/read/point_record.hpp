#pragma once

#include <array>
#include <span>

#include "world/read/skipped_records.hpp"
#include "world/read/spreadsheet_number.hpp"
#include "world/zone.hpp"

// What the readers of JSON, XML and tables share: which names mean what, and how a record becomes a point.
namespace tilewright {

/// What a column or a member means. A `position` is a list, an object or a text, and a `position_text` is
/// always a text.
enum class Role { x, y, z, north, name, kind, height, position, position_text, derived, other };

/// The role of a column or a member by its name, in any letter case and with any unit such as "(m)" after it.
Role role_of(std::string_view key);

/// Whether a text is a position or a geometry, as `position` and `position_text` may hold.
bool could_be_position(std::string_view text);

/// Whether a value is a code that would lose digits as a number, such as 007, 12E3, the id 1.10 or a long
/// serial number.
bool is_code(std::string_view name, std::string_view text);

/// Points as they are read, before it is known which of three coordinates is up.
struct PointRecords {
  /// Whether to keep every field. Keeping only kinds, names and heights is quicker.
  bool keep_fields = true;
  std::optional<DecimalMark> mark;  ///< What --decimal says.
  std::vector<Point> points;
  /// What the file's form says of points without a kind.
  std::string_view default_kind;
  SkippedRecords skipped;
  /// Whether the file had geometries. With no point among them, it is the wrong file.
  bool has_geometries = false;
  /// Each point that had three coordinates, with its second. Until the axes are settled, that counts as its
  /// height.
  std::vector<std::pair<std::size_t, Metres>> middle_coordinates;

  void skip_geometry(std::size_t line, std::string_view type);
};

/// Collects one record. Each method throws a FormatError that names the line.
class PointRecord {
 public:
  PointRecord(PointRecords& records, std::size_t line);

  [[nodiscard]] bool wants(Role role) const {
    return role != Role::derived && (role != Role::other || records_.keep_fields);
  }

  /// Sets the coordinate of the role x, y, z or north.
  void set_coordinate(Role axis, double value);
  /// Sets the position from two or three numbers, in the game's order.
  void set_position(std::span<const double> numbers);
  void set_vertex(const Vertex& vertex);
  /// Fixes y as the height, for a form that does so whatever the map's game or --up say.
  void take_y_as_up() { is_y_up_ = true; }
  void set_height(double value) { point_.height = Metres{value}; }
  /// Adds a name, a kind or any field to keep. A position in a text counts if the record has no other.
  void add(Role role, Field field);
  void name_if_unnamed(std::string_view name);
  /// Adds the point to the records. `list_name` is what the file calls the list that holds the record.
  void finish(std::string_view list_name = {});

  [[noreturn]] void fail(const std::string& what) const;

 private:
  void finish_by_text(std::string_view list_name);
  void add_point(std::string_view list_name);

  PointRecords& records_;
  Point point_;
  std::array<std::optional<Metres>, 4> coordinates_;
  std::string type_;
  std::vector<Field> position_texts_;
  bool is_y_up_ = false;
};

/// The coordinate that is up becomes the height, or `elevation` if the record had a height already.
void set_vertical(Point& point, Metres vertical);

}  // namespace tilewright

#pragma once

#include <span>

#include "cli/command.hpp"
#include "world/point.hpp"

namespace tilewright {

/// Prints a query's answer as a table, or with --json as GeoJSON.
ExitCode present_points(std::span<const Point> points, const std::optional<WorldRect>& map, Console& console);

/// Writes an export, unless that would replace one of `inputs`. Without a path it prints it, and returns
/// false.
bool deliver(const std::string& content, const std::optional<std::filesystem::path>& output,
             std::span<const std::filesystem::path> inputs);

/// A user's text must not move the terminal's cursor, or break a row.
std::string printable(std::string text);

/// A JSON list of objects, one a line.
class JsonList {
 public:
  void add(const std::vector<Field>& object);
  [[nodiscard]] std::string text() const { return '[' + items_ + (items_.empty() ? "]" : "\n]"); }

 private:
  std::string items_;
};

}  // namespace tilewright

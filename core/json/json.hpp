#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/image/colour.hpp"
#include "core/units.hpp"

// core/json/ reads and writes JSON. Start here for whole documents, which are nlohmann/json values.
// loose_json.hpp reads users' data files, which are large and often not strict JSON.
namespace tilewright {

using Json = nlohmann::ordered_json;

/// Parses a file that a program wrote, and hands it to `read`. A syntax error, or a FormatError from `read`,
/// becomes an InputError with this remedy.
void read_json_file(const std::filesystem::path& path, const std::string& remedy,
                    const std::function<void(const Json&)>& read);

/// Like read_json_file, for a file that people edit. It may have comments and trailing commas.
void read_loose_json_file(const std::filesystem::path& path, const std::string& remedy,
                          const std::function<void(const Json&)>& read);

/// Refuses a document whose "format_version" is above `known_version`.
void refuse_newer_format(const std::filesystem::path& path, const Json& document, int known_version);

/// Prints a document in the layout of our released files: indented, with lists of plain values on one line,
/// and a final newline.
std::string to_text(const Json& document);

/// A number that is written without ".0" when it is whole.
Json json_number(double value);
Json to_json(WorldPoint point);
Json to_json(const WorldRect& rect);
Json to_json(const Extent& extent);
Json to_json(PixelSize size);
/// An error as an object with its file and its cause.
Json to_json(const Error& error);

/// The members of a JSON object, checked as they are read. Each throws a FormatError that names the member.
class Members {
 public:
  explicit Members(const Json& object);

  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] const Json& any(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] double number(const char* name, double least, double most) const;
  [[nodiscard]] int integer(const char* name, int least, int most) const;
  [[nodiscard]] std::vector<double> numbers(const char* name, std::size_t count, double least,
                                            double most) const;
  [[nodiscard]] Metres length(const char* name) const;
  [[nodiscard]] WorldPoint point(const char* name) const;
  [[nodiscard]] WorldRect rect(const char* name) const;
  /// Reads [width, height], or one number for a square.
  [[nodiscard]] Extent extent(const char* name) const;
  [[nodiscard]] PixelSize size(const char* name) const;
  [[nodiscard]] Colour colour(const char* name) const;

 private:
  const Json& object_;
};

}  // namespace tilewright

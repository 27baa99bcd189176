#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Small binary files, put together from their formats' specifications.
namespace test::made {

inline std::string low_first(std::int64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> 8 * i);
  return text;
}

inline std::string high_first(std::int64_t number, int bytes) {
  const std::string text = low_first(number, bytes);
  return {text.rbegin(), text.rend()};
}

/// In the machine's order, which is low byte first wherever the tests run.
template <typename Number>
std::string packed(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

struct Tag {
  int type = 0;
  std::size_t count = 0;
  std::string values;
};
using Tags = std::map<int, Tag>;

inline Tag shorts(const std::vector<std::uint16_t>& values) { return {3, values.size(), packed(values)}; }
inline Tag doubles(const std::vector<double>& values) { return {12, values.size(), packed(values)}; }
inline Tag ascii(const std::string& text) { return {2, text.size() + 1, text + '\0'}; }

/// A TIFF's structure around `data`, which starts at byte 8. Exif has the same.
inline std::string tagged(std::string data, const Tags& tags) {
  std::string table = low_first(static_cast<int>(tags.size()), 2);
  for (const auto& [id, tag] : tags) {
    data.resize(data.size() + data.size() % 2);
    table += low_first(id, 2) + low_first(tag.type, 2) + low_first(static_cast<int>(tag.count), 4);
    const bool fits = tag.values.size() <= 4;
    table +=
        fits ? (tag.values + low_first(0, 4)).substr(0, 4) : low_first(8 + static_cast<int>(data.size()), 4);
    if (!fits) data += tag.values;
  }
  data.resize(data.size() + data.size() % 2);
  return "II" + low_first(42, 2) + low_first(8 + static_cast<int>(data.size()), 4) + data + table +
         low_first(0, 4);
}

/// One uncompressed strip. `tags` beat the ones that follow from the samples.
template <typename Sample>
std::string tiff(int width, int height, const std::vector<Sample>& samples, Tags tags = {}) {
  const std::size_t bands = samples.size() / static_cast<std::size_t>(width * height);
  const auto one = [](std::size_t value) { return shorts({static_cast<std::uint16_t>(value)}); };
  const auto each = [&](std::uint16_t value) { return shorts(std::vector<std::uint16_t>(bands, value)); };
  tags.insert({{256, one(width)},
               {257, one(height)},
               {258, each(8 * sizeof(Sample))},
               {259, one(1)},
               {262, one(bands >= 3 ? 2 : 1)},
               {273, one(8)},
               {277, one(bands)},
               {278, one(height)},
               {279, one(samples.size() * sizeof(Sample))},
               {339, each(std::is_floating_point_v<Sample> ? 3
                          : std::is_signed_v<Sample>       ? 2
                                                           : 1)}});
  return tagged(packed(samples), tags);
}

}  // namespace test::made

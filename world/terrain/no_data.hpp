#pragma once

#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string_view>

// The ways in which files of heights say that a place has none.
namespace tilewright {

constexpr float no_height = std::numeric_limits<float>::quiet_NaN();

/// Whether a word means no data: NaN and infinity as C libraries print them, and the empty values of R,
/// GRASS, databases and spreadsheets.
bool is_word_for_no_data(std::string_view word);

/// `value` as a sample: NaN if it is the file's own `no_data`, or an extreme of its type such as -3.4e38.
float sample_of(double value, std::optional<double> no_data);

/// Replaces by NaN the customary marks, such as -9999 and -32768, that lie far from all other samples. The
/// positive ones count only in metres, since levels may fill their range. Returns how often each was found.
std::map<float, std::size_t> clear_customary_marks(std::span<float> samples, bool are_metres);

}  // namespace tilewright

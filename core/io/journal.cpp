#include "core/io/journal.hpp"

#include <fmt/core.h>

#include "core/io/file_reader.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr std::string_view header = "tilewright journal 1";
constexpr std::size_t field = 17;  // A digest and a space.
constexpr std::size_t buffer_bytes = 16'384;
constexpr std::uint64_t most_bytes = std::uint64_t{4} << 30;

}  // namespace

void Journal::load(const std::filesystem::path& path) {
  path_ = path;
  if (status_of(path)) load_text(text_of(read_file(path, most_bytes)));
}

void Journal::load_text(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() < 2 || lines.front() != header) return;
  is_intact_ = lines.back().empty();
  entries_.reserve(lines.size());
  for (const std::string_view line : std::span(lines).subspan(1, lines.size() - 2)) {
    const auto digest_at = [&](std::size_t n) { return parse_digest(line.substr(n * field, field - 1)); };
    if (line.size() < 3 * field || digest_at(0) != digest_of(bytes_of(line.substr(field))) || !digest_at(1) ||
        !digest_at(2)) {
      is_intact_ = false;
      continue;
    }
    entries_[digest_at(1)->value] = {*digest_at(2), std::string(line.substr(3 * field))};
    ++lines_;
  }
}

void Journal::borrow(const std::filesystem::path& path) {
  Journal other;
  other.load(path);
  for (auto& [slot, entry] : other.entries_)
    borrowed_[key_of(slot, entry.key).value] = std::move(entry.value);
}

void Journal::start_writing() {
  const std::lock_guard lock(mutex_);
  file_.emplace(path_);
  if (!is_intact_) rewrite();
}

void Journal::finish_writing() {
  const std::lock_guard lock(mutex_);
  if (!file_) return;
  if (lines_ > entries_.size() * 3 / 2 + 100) {
    rewrite();
  } else if (!unwritten_.empty()) {
    file_->append(std::exchange(unwritten_, {}));
  }
}

std::optional<std::string> Journal::recall(Digest slot, Digest key) {
  std::unique_lock lock(mutex_);
  const auto entry = entries_.find(slot.value);
  if (entry != entries_.end() && entry->second.key == key) return entry->second.value;

  const auto borrowed = borrowed_.extract(key_of(slot.value, key).value);
  if (borrowed.empty()) return std::nullopt;
  lock.unlock();
  record(slot, key, borrowed.mapped());
  return borrowed.mapped();
}

void Journal::record(Digest slot, Digest key, std::string_view value) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[slot.value];
  if (entry.key == key && entry.value == value) return;
  entry = {key, std::string(value)};
  if (path_.empty()) return;
  unwritten_ += line_for(slot, entry);
  ++lines_;
  if (file_ && unwritten_.size() >= buffer_bytes) file_->append(std::exchange(unwritten_, {}));
}

std::string Journal::line_for(Digest slot, const Entry& entry) {
  const std::string record = fmt::format("{} {} {}", to_text(slot), to_text(entry.key), entry.value);
  return fmt::format("{} {}\n", to_text(digest_of(bytes_of(record))), record);
}

void Journal::rewrite() {
  std::string text = std::string(header) + '\n';
  for (const auto& [slot, entry] : entries_) text += line_for({slot}, entry);
  file_->close();
  write_file(path_, bytes_of(text));
  unwritten_.clear();
  lines_ = entries_.size();
  is_intact_ = true;
}

}  // namespace tilewright

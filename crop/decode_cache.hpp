#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace tilewright {

/// Keeps the pictures that were asked for most recently. Threads that want the same one share one decode.
template <typename Key, typename Picture>
class DecodeCache {
 public:
  explicit DecodeCache(std::size_t capacity) : capacity_(capacity) {}

  /// Calls `decode` unless the picture is kept. If that throws, the next caller tries again.
  template <typename Decode>
  std::shared_ptr<const Picture> get(const Key& key, Decode decode) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    const std::lock_guard lock(slot->mutex);
    if (!slot->picture) slot->picture = decode();
    return {slot, &*slot->picture};
  }

  /// Makes a picture the first to be dropped.
  void release(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto kept = std::ranges::find(slots_, key, &Slot::key);
    if (kept != slots_.end()) slots_.splice(slots_.end(), slots_, kept);
  }

 private:
  struct Slot {
    Key key;
    std::mutex mutex;
    std::optional<Picture> picture;
  };

  std::shared_ptr<Slot> slot_for(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto kept = std::ranges::find(slots_, key, &Slot::key);
    if (kept != slots_.end()) {
      slots_.splice(slots_.begin(), slots_, kept);
    } else {
      slots_.emplace_front(std::make_shared<Slot>())->key = key;
      if (slots_.size() > capacity_) slots_.pop_back();
    }
    return slots_.front();
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Slot>> slots_;  ///< The most recently used comes first.
};

}  // namespace tilewright

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "core/reporter.hpp"

namespace tilewright {

/// Keeps the rounds of a watch from repeating each other: it passes each warning on once, and drops notes and
/// progress.
class FirstWarnings : public Reporter {
 public:
  explicit FirstWarnings(Reporter& to) : to_(&to) {}

  void warn(const std::string& message) override {
    const std::lock_guard lock(mutex_);
    if (given_.insert(message).second && to_ != nullptr) to_->warn(message);
  }

  /// The reporter for a step whose warnings have figures that change from round to round. Once the step has
  /// warned, later calls with the same topic get a silent one. Only the main thread may call this.
  Reporter& about(const std::string& topic) {
    std::unique_ptr<FirstWarnings>& step = steps_[topic];
    if (!step) step = std::make_unique<FirstWarnings>(static_cast<Reporter&>(*this));
    if (!step->given_.empty()) step->to_ = nullptr;
    return *step;
  }

 private:
  Reporter* to_;
  std::mutex mutex_;
  std::set<std::string> given_;
  std::map<std::string, std::unique_ptr<FirstWarnings>> steps_;
};

}  // namespace tilewright

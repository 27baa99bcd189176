#pragma once

#include <cstddef>
#include <string>

namespace tilewright {

/// How the libraries tell the user what is going on. Any thread may call it. The base class discards it all.
class Reporter {
 public:
  Reporter() = default;
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  virtual ~Reporter() = default;

  virtual void note(const std::string& /*message*/) {}
  virtual void warn(const std::string& /*message*/) {}

  virtual void begin(const std::string& /*task*/, std::size_t /*steps*/) {}
  virtual void advance() {}
  virtual void end() {}
};

/// Reports one task for as long as it lives.
class Progress {
 public:
  Progress(Reporter& reporter, const std::string& task, std::size_t steps) : reporter_(reporter) {
    reporter_.begin(task, steps);
  }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { reporter_.end(); }

  void advance() { reporter_.advance(); }

 private:
  Reporter& reporter_;
};

/// What every long job needs: its number of threads, and where to report.
struct Run {
  int jobs;
  Reporter& reporter;

  /// How many files ahead of the one in hand the disk is asked for.
  [[nodiscard]] std::size_t lookahead() const { return 2 * static_cast<std::size_t>(jobs); }
};

}  // namespace tilewright

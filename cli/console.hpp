#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "core/json/json.hpp"
#include "core/reporter.hpp"
#include "core/units.hpp"

namespace tilewright {

/// The options that every command takes.
struct CommonOptions {
  int jobs = 0;  ///< 0 is one for each core.
  bool quiet = false;
  bool json = false;
};

/// Results go to standard output and all else to standard error. Progress is a bar on a terminal and plain
/// lines in a log. Control characters are shown, and never sent.
class Console : public Reporter {
 public:
  explicit Console(const CommonOptions& options);
  ~Console() override;

  [[nodiscard]] Run run();
  [[nodiscard]] bool wants_json() const { return options_.json; }
  [[nodiscard]] Seconds time_running() const;

  /// The answer to a question: printed even with --quiet. These throw Error if it cannot be written.
  static void answer(const std::string& text);
  static void answer(const Json& document);
  /// An export, which a pipe or a file gets byte for byte.
  static void data(const std::string& content);
  /// An account of work done: left out with --quiet.
  void summary(const std::string& text) const;

  void error(const std::string& message);
  /// Our own text of several lines, after an error.
  static void advise(const std::string& lines);
  void note(const std::string& message) override;
  void warn(const std::string& message) override;
  void begin(const std::string& task, std::size_t steps) override;
  void advance() override;
  void end() override;

 private:
  using Clock = std::chrono::steady_clock;

  void print_line(const std::string& line);
  void show_progress();
  void erase_bar();

  const CommonOptions& options_;
  bool on_terminal_;
  Clock::time_point started_ = Clock::now();

  std::mutex mutex_;
  std::string task_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
  Clock::time_point task_started_;
  Clock::time_point last_shown_;
  std::size_t bar_width_ = 0;
};

}  // namespace tilewright

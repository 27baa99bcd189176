#pragma once

#include <cstdint>

#include "tests/support/files.hpp"

// Runs a program. What differs between the systems is in posix/ and windows/.
namespace test {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments a, const Arguments& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// The codes of a program that was killed, and of one that stopped on Ctrl-C. POSIX's are minus the signal.
constexpr int killed = -9;
constexpr int interrupted = is_windows ? 130 : -2;

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// A running program.
class Process {
 public:
  /// Each entry of `environment` is NAME=VALUE.
  Process(const fs::path& folder, Arguments command, const Arguments& environment = {});
  /// Kills a program that a failed test has left running.
  ~Process() {
    if (id_ == 0) return;
    kill();
    static_cast<void>(wait_for_code());
  }

  /// Does what Ctrl-C does.
  void interrupt() const;
  void kill() const;
  /// Waits until the fault STOP_AT has suspended the program.
  void wait_until_suspended() const;
  void resume() const;
  /// On standard error.
  void wait_for_message(const std::string& words) const;
  Outcome wait() {
    const int code = wait_for_code();
    id_ = 0;
    return {code, read(logs_ / "out"), read(logs_ / "err")};
  }

 private:
  [[nodiscard]] int wait_for_code() const;

  Scratch logs_;
  std::intptr_t id_ = 0;  ///< A process number on POSIX, and a handle on Windows.
};

/// The environment that gives the program a bad day, such as "FULL_DISK_AT=journal". These hold part of a
/// path:
///   FULL_DISK_AT   writes to such a file fail for lack of space
///   UNREADABLE     such a file cannot be opened for reading
///   STOP_AT        the program suspends itself before it opens such a file
/// And these do not:
///   KILL_AFTER     it is killed at this open, write, rename or removal, counted from the first file written
///   BROKEN_SYNC    every sync of a PNG fails
///   NO_FREE_SPACE  every disk is reported full
///   NO_LEASES      Linux refuses every lease, as on NFS or SMB without a delegation
Arguments with_fault(const std::string& fault);

}  // namespace test

#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include "tests/support/files.hpp"

namespace test {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments a, const Arguments& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

struct Outcome {
  int code = 0;  ///< Minus the signal, if one ended it.
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// A running program.
class Process {
 public:
  Process(const fs::path& folder, Arguments command, const Arguments& environment = {});
  void signal(int number) const;
  void wait_until_suspended() const;
  /// On standard error.
  void wait_for_message(const std::string& words) const;
  Outcome wait();

 private:
  Scratch logs_;
  pid_t id_ = 0;
};

/// The environment for one of the faults in faults.cpp, such as "FULL_DISK_AT=journal".
Arguments with_fault(const std::string& fault);

/// Runs the built program in a scratch folder, so paths in its arguments are relative.
class ProgramTest : public testing::Test {
 protected:
  [[nodiscard]] Process start(const Arguments& arguments, const Arguments& environment = {}) const;
  [[nodiscard]] Outcome run(const Arguments& arguments) const { return start(arguments).wait(); }

  /// Expects exit code 0, and returns the --json result.
  Json ok(const Arguments& arguments);
  /// Expects this exit code, and each of `words` on standard error.
  void fails(int code, const Arguments& arguments, const std::vector<std::string>& words) const;
  /// Expects exit code 0, and each of `words` on standard error.
  void warns(const Arguments& arguments, const std::vector<std::string>& words) const {
    fails(0, arguments, words);
  }

  Scratch dir;
};

}  // namespace test

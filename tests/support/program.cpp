#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace test {

Process::Process(const fs::path& folder, Arguments command, const Arguments& environment) {
  command = Arguments{"env", "-C", folder} + environment + command;
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  const int failure = posix_spawnp(&id_, "env", &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) throw std::runtime_error("cannot start a program");
}

void Process::signal(int number) const { kill(id_, number); }

void Process::wait_until_suspended() const {
  int status = 0;
  if (waitpid(id_, &status, WUNTRACED) < 0 || !WIFSTOPPED(status))
    throw std::runtime_error("the program ended");
}

void Process::wait_for_message(const std::string& words) const {
  for (int tries = 0; read(logs_ / "err").find(words) == std::string::npos; ++tries) {
    if (tries > 3000) throw std::runtime_error("the program never said: " + words);
    usleep(50'000);
  }
}

Outcome Process::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read(logs_ / "out"),
          read(logs_ / "err")};
}

Arguments with_fault(const std::string& fault) {
  return {fault, "LD_PRELOAD=" TILEWRIGHT_FAULTS, "ASAN_OPTIONS=verify_asan_link_order=0"};
}

Process ProgramTest::start(const Arguments& arguments, const Arguments& environment) const {
  return {dir.path, Arguments{TILEWRIGHT_PROGRAM} + arguments, environment};
}

Json ProgramTest::ok(const Arguments& arguments) {
  const Outcome outcome = run(arguments + Arguments{"--json"});
  if (outcome.code != 0) {
    throw std::runtime_error(testing::PrintToString(arguments) + " exited with " +
                             std::to_string(outcome.code) + ":\n" + outcome.err);
  }
  return outcome.json();
}

void ProgramTest::fails(int code, const Arguments& arguments, const std::vector<std::string>& words) const {
  SCOPED_TRACE(testing::PrintToString(arguments));
  const Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.code, code) << outcome.err;
  for (const std::string& word : words) EXPECT_THAT(outcome.err, testing::HasSubstr(word));
}

}  // namespace test

#include <csignal>
#include <new>

#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "core/error.hpp"
#include "core/io/platform.hpp"
#include "core/parallel.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

volatile std::sig_atomic_t received_signal = 0;

/// The first signal lets the tiles in progress finish. A second one ends the process at once.
extern "C" void on_signal(int number) {
  received_signal = number;
  request_stop();
  static_cast<void>(std::signal(number, SIG_DFL));
}

ExitCode run_and_report(int argc, char** argv) {
  CommonOptions common;
  Console console(common);
  try {
    std::vector<Command> commands = all_commands();
    const Command* command = parse_command_line(argc, argv, commands, common, console);
    return command != nullptr ? command->run(console) : exit_done;
  } catch (const CommandMissing& error) {
    console.error(error.what());
    Console::print_help('\n' + error.help());
    return exit_usage;
  } catch (const UsageError& error) {
    console.error(error.what());
    return exit_usage;
  } catch (const CheckFailed& error) {
    console.error(error.what());
    return exit_faults_found;
  } catch (const Interrupted&) {
    console.warn("stopped. Run the same command again to carry on.");
    return exit_interrupted;
  } catch (const std::filesystem::filesystem_error& error) {
    console.error(
        Error(error.path1(), lower_case(error.code().message()), "Check the path and its permissions")
            .what());
  } catch (const std::bad_alloc&) {
    console.error("out of memory. Try fewer --jobs.");
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  return exit_bad_data;
}

}  // namespace
}  // namespace tilewright

int main(int argc, char** argv) {
  tilewright::prepare_process();
  for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, tilewright::on_signal));
  const int code = tilewright::run_and_report(argc, argv);
  // Ending by the signal itself tells make and shell loops to stop too.
  if (tilewright::is_stop_requested()) static_cast<void>(std::raise(tilewright::received_signal));
  return code;
}

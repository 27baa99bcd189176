#include "pipeline/retention/restore.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "core/text/text.hpp"
#include "crop/calibration.hpp"

namespace tilewright {
namespace {

struct RestoreArguments {
  std::filesystem::path work;
  std::optional<int> run;
  bool list = false;
  bool discard = false;
};

std::uint64_t bytes_in(const std::vector<HeldMaster>& held) {
  std::uint64_t bytes = 0;
  for (const HeldMaster& master : held) bytes += master.bytes;
  return bytes;
}

Json held_json(const std::vector<HeldMaster>& held) {
  Json list = Json::array();
  for (const HeldMaster& master : held)
    list.push_back({{"run", master.run},
                    {"position", master.from ? to_json(master.from->position()) : Json()},
                    {"file", to_text(master.file)}});
  return list;
}

void show_held(const RestoreArguments& arguments, Console& console) {
  const std::vector<HeldMaster> held = list_held(arguments.work, arguments.run);
  if (console.wants_json())
    return Console::answer(Json{{"held", held_json(held)}, {"bytes", bytes_in(held)}});
  constexpr std::string_view row = "{:>4}  {:<20}{}\n";
  std::string text = held.empty() ? "" : fmt::format(row, "RUN", "POSITION", "FILE");
  for (const HeldMaster& master : held)
    text += fmt::format(row, master.run,
                        master.from ? fmt::format("{},{}", master.from->x, master.from->z) : "damaged",
                        to_text(master.file));
  Console::answer(
      text + fmt::format("{} held, {}\n", counted(held.size(), "master"), describe_bytes(bytes_in(held))));
}

void free_held(const RestoreArguments& arguments, Console& console) {
  const std::vector<HeldMaster> freed = discard_held(arguments.work, arguments.run);
  if (console.wants_json())
    return Console::answer(Json{{"discarded", freed.size()}, {"bytes", bytes_in(freed)}});
  console.summary(fmt::format("Discarded {}, which frees {}\n", counted(freed.size(), "master"),
                              describe_bytes(bytes_in(freed))));
}

void put_back(const RestoreArguments& arguments, Console& console) {
  const Restored restored = restore_held(arguments.work, arguments.run, console);
  if (restored.has_other_settings)
    console.warn(
        "those masters were made with other settings than the last run's; give the next build the earlier "
        "options");
  if (console.wants_json()) {
    return Console::answer(Json{{"run", restored.run},
                                {"restored", restored.masters},
                                {"set_aside", restored.displaced},
                                {"earlier_runs", restored.earlier_runs}});
  }
  std::string text =
      fmt::format("Put back {} that run {} set aside\n", counted(restored.masters, "master"), restored.run);
  if (restored.displaced > 0)
    text += fmt::format("Set aside the {} that stood there; --list shows them\n",
                        counted(restored.displaced, "master"));
  if (restored.earlier_runs > 0)
    text += fmt::format("Masters are still held from {}; restore again takes the last\n",
                        counted(restored.earlier_runs, "earlier run"));
  console.summary(text + "Next: tilewright build or compress, which shows them\n");
}

}  // namespace

Command restore_command() {
  const auto arguments = std::make_shared<RestoreArguments>();
  return {"restore",
          "Put back the masters that the last run replaced or pruned",
          "tilewright restore work --list",
          {argument("WORK", "A work folder, such as site.work", store(arguments->work, read_path)),
           flag("--list", "Show what is held, and change nothing", arguments->list),
           flag("--discard", "Delete what is held, for good", arguments->discard),
           {"--run", "N", "Only this run of the list (the last build's; all with --list or --discard)",
            store(arguments->run, read_integer, 1, 1'000'000'000)}},
          [arguments](Console& console) {
            if (arguments->list && arguments->discard) throw UsageError("--list does not go with --discard");
            (arguments->list ? show_held : arguments->discard ? free_held : put_back)(*arguments, console);
            return exit_done;
          }};
}

}  // namespace tilewright

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "export/site/site_check.hpp"

namespace tilewright {
namespace {

struct CheckSiteArguments {
  std::filesystem::path site;
  std::optional<Host> host;
};

Json as_json(const SiteCheck& check, const std::optional<Host>& host, const std::vector<HostFault>& faults) {
  Json json{{"tiles", check.tiles},
            {"files", check.size.files},
            {"bytes", check.size.bytes},
            {"missing", check.missing},
            {"damaged", Json::array()},
            {"stray", check.unlisted},
            {"unfinished", check.is_unfinished}};
  for (const auto& [file, cause] : check.damaged)
    json["damaged"].push_back({{"file", file}, {"cause", cause}});
  if (host) json["host"] = {{"name", host->name}, {"faults", Json::array()}};
  for (const auto& [cause, remedy] : faults)
    json["host"]["faults"].push_back({{"cause", cause}, {"remedy", remedy}});
  return json;
}

std::string listing(std::string_view label, const std::vector<std::string>& lines) {
  constexpr std::size_t most = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(most, lines.size()); ++i)
    text += fmt::format("{:<9}{}\n", label, lines[i]);
  if (lines.size() > most)
    text += fmt::format("{:<9}and {} more, which --json lists\n", label, lines.size() - most);
  return text;
}

std::string as_text(const SiteCheck& check, const std::optional<Host>& host,
                    const std::vector<HostFault>& faults) {
  std::vector<std::string> damaged;
  for (const auto& [file, cause] : check.damaged) damaged.push_back(fmt::format("{}: {}", file, cause));
  std::string text =
      listing("Missing", check.missing) + listing("Damaged", damaged) + listing("Stray", check.unlisted);
  if (check.is_unfinished) text += "A run was stopped, or shards were not followed by a plain build.\n";
  if (check.is_unfinished || !check.missing.empty() || !check.damaged.empty())
    text += "Run `tilewright build` again to mend the site.\n";
  if (!check.unlisted.empty()) text += "Remove the stray files; a build removes only its own.\n";
  for (const auto& [cause, remedy] : faults) text += fmt::format("Host     {}. {}.\n", cause, remedy);

  text += fmt::format("{} in {}, {}: {}", counted(check.tiles, "tile"), counted(check.size.files, "file"),
                      describe_bytes(check.size.bytes), check.is_valid() ? "sound" : "not sound");
  if (host) text += fmt::format("; {} {}", faults.empty() ? "fits" : "does not fit", host->title);
  return text + '\n';
}

ExitCode check(const CheckSiteArguments& arguments, Console& console) {
  const SiteCheck site = check_site(arguments.site, console.run());
  const std::vector<HostFault> faults =
      arguments.host ? check_against(*arguments.host, site.size) : std::vector<HostFault>{};
  Console::answer(console.wants_json() ? to_text(as_json(site, arguments.host, faults))
                                       : as_text(site, arguments.host, faults));
  return site.is_valid() && faults.empty() ? exit_done : exit_faults_found;
}

}  // namespace

Command check_site_command() {
  const auto arguments = std::make_shared<CheckSiteArguments>();
  std::vector<std::pair<std::string, Host>> hosts;
  std::string help = "Also check the limits of";
  for (const Host& host : known_hosts()) {
    help += (hosts.empty() ? " " : ", ") + host.name;
    hosts.emplace_back(host.name, host);
  }
  return {"check site",
          "Exit 3 if a site has missing, damaged or stray tiles, or does not fit a host",
          "tilewright check site site --host github-pages",
          {argument("SITE", "A folder that compress or build made", store(arguments->site, read_path)),
           {"--host", "NAME", help, choose<Host>(arguments->host, hosts)}},
          [arguments](Console& console) { return check(*arguments, console); }};
}

}  // namespace tilewright

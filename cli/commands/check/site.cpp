#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/tile_options.hpp"
#include "cli/options/values.hpp"
#include "core/io/paths.hpp"
#include "export/index/front_page_check.hpp"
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
            {"stray", check.stray},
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
      listing("Missing", check.missing) + listing("Damaged", damaged) + listing("Stray", check.stray);
  if (check.is_unfinished)
    text += "A run was stopped, or shards were not followed by a build without --shard.\n";
  if (check.is_unfinished || !check.missing.empty() || !check.damaged.empty())
    text += "Run `tilewright build` again to repair the site.\n";
  if (!check.stray.empty())
    text += "Remove the stray files yourself; a build removes only files that it wrote.\n";
  for (const auto& [cause, remedy] : faults) text += fmt::format("Host     {}. {}.\n", cause, remedy);

  text += fmt::format("{} in {}, {}: {}", counted(check.tiles, "tile"), counted(check.size.files, "file"),
                      describe_bytes(check.size.bytes), check.is_valid() ? "valid" : "not valid");
  if (host) text += fmt::format("; {} {}", faults.empty() ? "fits" : "does not fit", host->title);
  return text + '\n';
}

void warn_of_work_folders(const std::filesystem::path& upload, Console& console) {
  for (const FolderEntry& entry : entries_of(upload)) {
    const std::filesystem::path& folder = entry.path;
    if (status_of(folder / WorkFolder::state_name) || (folder.extension() == ".work" && entry.is_folder))
      console.warn(to_text(folder) +
                   " is a work folder, and would be published. Move it out, and name it with --work");
  }
}

ExitCode report_on_site(const CheckSiteArguments& arguments, Console& console) {
  const SiteCheck site = is_folder_of_maps(arguments.site)
                             ? check_folder_of_maps(arguments.site, console.run())
                             : check_site(arguments.site, console.run());
  warn_of_work_folders(arguments.site, console);
  const std::vector<HostFault> faults =
      arguments.host ? check_against(*arguments.host, site.size) : std::vector<HostFault>{};
  if (const auto setting = arguments.host ? setting_needed_at(*arguments.host, site.size) : std::nullopt)
    console.warn(*setting);
  Console::answer(console.wants_json() ? to_text(as_json(site, arguments.host, faults))
                                       : as_text(site, arguments.host, faults));
  return site.is_valid() && faults.empty() ? exit_done : exit_faults_found;
}

Option host_option(std::optional<Host>& target) {
  std::vector<std::pair<std::string, Host>> hosts;
  for (const Host& host : known_hosts()) hosts.emplace_back(host.name, host);
  const Binding binding = choose<Host>(target, hosts);
  return {"--host", "NAME",
          fmt::format("Also check that the site is within the limits of this web host: `{}`",
                      fmt::join(binding.choices, "`, `")),
          binding};
}

}  // namespace

Command check_site_command() {
  const auto arguments = std::make_shared<CheckSiteArguments>();
  return {
      .name = "check site",
      .summary = "Check that a site is complete and fits its web host",
      .description = R"(
Checks that SITE is ready to publish. It compares the site and each of its layers with its `map.json` and its list of files, and
reports missing files, damaged tiles, and stray files in the tiles' folder.

Your own files count towards a host's limits, but hidden folders such as `.git` do not. A page that you
edited is not a fault.

SITE may also be a folder of maps, such as `export index` takes. Then its front page and each of its maps are
checked, and the whole folder counts towards the limits.
)",
      .example = "tilewright check site site --host github-pages",
      .options = group("Options", {site_argument(arguments->site), host_option(arguments->host)}),
      .json = {{"`tiles`, `files`, `bytes`", "The site's size"},
               {"`missing`", "The tiles, archive or files of the viewer that should be there and are not"},
               {"`damaged`",
                "The `file` and the `cause` of each tile that does not decode, has the wrong size, or "
                "differs from what was written"},
               {"`stray`",
                "The stray files: those under `tiles/` or `LODS/` that `map.json` does not account for"},
               {"`unfinished`",
                "Whether a run was stopped, or shards were not followed by a build without `--shard`"},
               {"`host`",
                "With `--host`: its `name`, and in `faults` the `cause` and the `remedy` of each limit that "
                "the site exceeds"}},
      .exit_codes =
          {{exit_faults_found,
            "The site has a missing, damaged or stray file, is unfinished, or exceeds the host's limits"}},
      .run = run_with(arguments, report_on_site)};
}

}  // namespace tilewright

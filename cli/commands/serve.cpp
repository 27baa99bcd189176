#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/values.hpp"
#include "export/site/preview_server.hpp"
#include "export/viewer/viewer_files.hpp"

namespace tilewright {
namespace {

struct ServeArguments : ServerAddress {
  std::filesystem::path site;
};

ExitCode serve(const ServeArguments& arguments, Console& console) {
  read_manifest(arguments.site);  // A slip in the path must not open some other folder to the network.
  if (!status_of(arguments.site / viewer_page))
    console.warn("the site has no page yet; `tilewright export site` writes it");
  serve_folder(arguments.site, arguments, [&](const std::string& url) {
    Console::answer(console.wants_json() ? to_text(Json{{"url", url}}) : url + '\n');
    console.note("Serving " + to_text(arguments.site) + " until Ctrl-C");
  });
  return exit_done;
}

}  // namespace

Command serve_command() {
  const auto arguments = std::make_shared<ServeArguments>();
  return {"serve",
          "Preview a site over HTTP on this machine",
          "tilewright serve site --port 8080",
          {argument("SITE", "A folder that build made", store(arguments->site, read_path)),
           {"--port", "N", "0 is any free one (the first free from 8000)",
            store(arguments->port, read_integer, 0, 65'535)},
           {"--bind", "ADDRESS", "0.0.0.0 lets a phone on your network in (127.0.0.1)",
            store(arguments->host, read_text)}},
          [arguments](Console& console) { return serve(*arguments, console); }};
}

}  // namespace tilewright

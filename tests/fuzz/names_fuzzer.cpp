#include "core/shots/screenshot_name.hpp"
#include "lod/masters/master_file.hpp"
#include "tests/fuzz/require.hpp"

using namespace tilewright;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(text_of({data, size}));
  for (const std::string& file : {text, text + ".png"}) {
    const auto name = parse_screenshot_name(file);
    if (!name) continue;
    const auto marker = parse_screenshot_name(screenshot_stem(name->prefix, name->position) + ".done");
    require(marker && marker->prefix == name->prefix && marker->position == name->position);
  }
  for (const std::string& comment : {text, "tilewright-master-1 0123456789abcdef 0123456789abcdef " + text}) {
    if (const auto label = parse_master_label(comment))
      require(to_text(parse_master_label(to_text(*label)).value()) == to_text(*label));
  }
  return 0;
}

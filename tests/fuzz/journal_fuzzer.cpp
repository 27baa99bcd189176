#include "core/io/journal.hpp"
#include "core/text/text.hpp"
#include "tests/fuzz/require.hpp"

using namespace tilewright;

namespace {

std::string with_checksum(std::string_view record) {
  return to_text(digest_of(bytes_of(record))) + ' ' + std::string(record) + '\n';
}

}  // namespace

/// Whatever comes before it, as it is or with sound checksums, a sound last line must be read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = text_of({data, size});
  Journal raw;
  raw.load_text(input);

  std::string text = "tilewright journal 1\n" + std::string(input) + '\n';
  for (const std::string_view line : split(input, '\n')) text += with_checksum(line);
  Journal journal;
  journal.load_text(text + with_checksum("0000000000000001 0000000000000002 value"));
  require(journal.recall({1}, {2}) == "value" && !journal.recall({1}, {3}));
  return 0;
}

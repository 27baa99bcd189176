// The floor for any cropper: reads PNGs on two threads and inflates their first rows. It checks nothing.
// Usage: inflate_only ROWS FILE...
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

std::uint32_t big_endian(const std::uint8_t* bytes) {
  return std::uint32_t{bytes[0]} << 24 | std::uint32_t{bytes[1]} << 16 | std::uint32_t{bytes[2]} << 8 |
         bytes[3];
}

class RowInflater {
 public:
  /// Reads no more of the file than it needs. Returns whether it had that many rows.
  bool inflate(const std::filesystem::path& path, std::size_t rows) {
    std::ifstream file(path, std::ios::binary);
    if (!read(file, 33)) return false;
    const std::size_t channels = chunk_[25] == 6 ? 4 : 3;
    std::size_t wanted = rows * (1 + channels * big_endian(&chunk_[16]));
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_DEFLATE;
    std::uint32_t zlib_header = 2;
    while (wanted > 0 && read(file, 8)) {
      const std::uint32_t length = big_endian(chunk_.data());
      const bool has_pixels = std::equal(&chunk_[4], &chunk_[8], "IDAT");
      if (!read(file, length + 4) || !has_pixels) continue;
      state_->next_in = chunk_.data() + zlib_header;
      state_->avail_in = length - std::exchange(zlib_header, 0);
      wanted -= inflate_chunk(wanted);
    }
    return wanted == 0;
  }

 private:
  bool read(std::ifstream& file, std::size_t count) {
    chunk_.resize(std::max(chunk_.size(), count));
    return static_cast<bool>(
        file.read(reinterpret_cast<char*>(chunk_.data()), static_cast<std::streamsize>(count)));
  }

  std::size_t inflate_chunk(std::size_t most) {
    std::size_t made = 0;
    do {
      const std::size_t room = std::min(strip_.size(), most - made);
      state_->next_out = strip_.data();
      state_->avail_out = static_cast<std::uint32_t>(room);
      if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) break;
      made += room - state_->avail_out;
    } while (state_->avail_out == 0 && made < most);
    return made;
  }

  std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
  std::vector<std::uint8_t> chunk_;
  std::vector<std::uint8_t> strip_ = std::vector<std::uint8_t>(400'000);
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::size_t rows = std::strtoul(argv[1], nullptr, 10);
  std::atomic<int> next = 2;
  std::atomic<bool> failed = false;
  const auto work = [&] {
    RowInflater inflater;
    for (int i = next++; i < argc; i = next++) {
      if (!inflater.inflate(argv[i], rows)) failed = true;
    }
  };
  std::thread helper(work);
  work();
  helper.join();
  return failed ? 1 : 0;
}

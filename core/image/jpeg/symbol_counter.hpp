#pragma once

#include <array>
#include <cstdint>

#include "core/image/jpeg/jpeg_session.hpp"

extern "C" {
#include <jpegint.h>
}

namespace tilewright {

/// Stands in for libjpeg's entropy encoder while that counts the symbols for optimised Huffman tables.
/// libjpeg branches on every coefficient, and this visits only those that are not zero. The file's bytes are
/// the same.
class SymbolCounter : jpeg_entropy_encoder {
 public:
  /// Call it after jpeg_start_compress, for a baseline JPEG with optimised coding and no restart markers.
  void stand_in(jpeg_compress_struct& state);

 private:
  /// How many bits a coefficient can need, and how many zeros can come before one.
  static constexpr std::size_t sizes = 16;
  static constexpr std::size_t runs = DCTSIZE2;

  /// The symbols of one pair of tables.
  struct Counts {
    std::array<std::uint32_t, sizes> dc_by_size;
    std::array<std::array<std::uint32_t, sizes>, runs> ac_by_run_and_size;
    std::uint32_t early_ends;

    void add_ac(const JCOEF* block);
    void make_tables(jpeg_compress_struct& state, std::size_t table) const;
  };

  static boolean count_blocks(jpeg_compress_struct* state, JBLOCKROW* blocks);
  static void hand_back(jpeg_compress_struct* state);

  jpeg_entropy_encoder* libjpegs_own_ = nullptr;
  std::array<JCOEF, MAX_COMPS_IN_SCAN> last_dc_{};
  std::array<Counts, 2> counts_{};  ///< For brightness and for colour.
};

}  // namespace tilewright

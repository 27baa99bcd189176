#include "core/image/jpeg/symbol_counter.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <opencv2/core/hal/intrin.hpp>

// libjpeg exports this, and declares it in a header that is not installed.
extern "C" void jpeg_gen_optimal_table(j_compress_ptr state, JHUFF_TBL* table, long* frequencies);

namespace tilewright {
namespace {

/// One for each symbol, and a last one that libjpeg uses itself.
using Frequencies = std::array<long, 257>;
constexpr std::size_t end_of_block = 0x00;
constexpr std::size_t sixteen_zeros = 0xF0;
/// The coefficients of 8-bit pixels, and the differences between them, are smaller than this.
constexpr unsigned coefficient_bound = 2048;

std::size_t place_of(unsigned step) { return static_cast<std::size_t>(jpeg_natural_order[step]); }

struct BlockTables {
  /// For each row of a block, turns a bit for each column into a bit for each step of the zigzag.
  std::array<std::array<std::uint64_t, 1 << DCTSIZE>, DCTSIZE> steps_of{};
  std::array<std::uint8_t, 2 * coefficient_bound> sizes{};

  BlockTables() {
    for (unsigned step = 1; step < DCTSIZE2; ++step) {
      auto& row = steps_of.at(place_of(step) / DCTSIZE);
      for (std::size_t columns = 0; columns < row.size(); ++columns)
        row.at(columns) |= std::uint64_t{columns >> (place_of(step) % DCTSIZE) & 1} << step;
    }
    for (unsigned i = 0; i < sizes.size(); ++i)
      sizes.at(i) = static_cast<std::uint8_t>(std::bit_width(std::min(i, 2 * coefficient_bound - i)));
  }

  [[nodiscard]] std::size_t size_of(int value) const {
    return sizes[static_cast<unsigned>(value) % sizes.size()];
  }

  /// A bit for each step of the zigzag, after the first, whose coefficient is not zero.
  [[nodiscard]] std::uint64_t steps_with_values(const JCOEF* block) const {
    std::uint64_t steps = 0;
    for (std::size_t row = 0; row < DCTSIZE; row += 2) {
      const JCOEF* values = block + row * DCTSIZE;
      const cv::v_int8x16 two_rows = cv::v_pack(cv::v_load(values), cv::v_load(values + DCTSIZE));
      const auto columns = static_cast<unsigned>(cv::v_signmask(two_rows != cv::v_setzero_s8()));
      steps |= steps_of[row][columns & 0xFF] | steps_of[row + 1][columns >> DCTSIZE];
    }
    return steps;
  }
};

const BlockTables& block_tables() {
  static const BlockTables tables;
  return tables;
}

}  // namespace

void SymbolCounter::stand_in(jpeg_compress_struct& state) {
  encode_mcu = count_blocks;
  finish_pass = hand_back;
  libjpegs_own_ = state.entropy;
  state.entropy = this;
}

boolean SymbolCounter::count_blocks(jpeg_compress_struct* state, JBLOCKROW* blocks) {
  auto& self = static_cast<SymbolCounter&>(*state->entropy);
  for (int i = 0; i < state->blocks_in_MCU; ++i) {
    const auto component = static_cast<std::size_t>(state->MCU_membership[i]);
    const JCOEF* block = *blocks[i];
    Counts& counts = self.counts_[component == 0 ? 0 : 1];
    ++counts.dc_by_size[block_tables().size_of(block[0] - self.last_dc_[component])];
    self.last_dc_[component] = block[0];
    counts.add_ac(block);
  }
  return TRUE;
}

void SymbolCounter::Counts::add_ac(const JCOEF* block) {
  const BlockTables& tables = block_tables();
  unsigned next = 1;
  for (std::uint64_t steps = tables.steps_with_values(block); steps != 0; steps &= steps - 1) {
    const auto step = static_cast<unsigned>(std::countr_zero(steps));
    ++ac_by_run_and_size[step - next][tables.size_of(block[place_of(step)])];
    next = step + 1;
  }
  early_ends += next < DCTSIZE2 ? 1 : 0;
}

void SymbolCounter::Counts::make_tables(jpeg_compress_struct& state, std::size_t table) const {
  Frequencies dc{};
  std::ranges::copy(dc_by_size, dc.begin());
  jpeg_gen_optimal_table(&state, state.dc_huff_tbl_ptrs[table], dc.data());

  Frequencies ac{};
  ac[end_of_block] = early_ends;
  for (std::size_t run = 0; run < runs; ++run) {
    for (std::size_t size = 1; size < sizes; ++size) {
      const long count = ac_by_run_and_size[run][size];
      ac[run % 16 * sizes + size] += count;
      ac[sixteen_zeros] += static_cast<long>(run / 16) * count;
    }
  }
  jpeg_gen_optimal_table(&state, state.ac_huff_tbl_ptrs[table], ac.data());
}

void SymbolCounter::hand_back(jpeg_compress_struct* state) {
  const auto& self = static_cast<const SymbolCounter&>(*state->entropy);
  state->entropy = self.libjpegs_own_;
  for (std::size_t table = 0; table < self.counts_.size(); ++table)
    self.counts_[table].make_tables(*state, table);
}

}  // namespace tilewright

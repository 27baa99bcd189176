#include "lod/masters/master_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/image/formats/picture_file.hpp"
#include "core/image/png/png_chunks.hpp"
#include "core/image/png/png_writer.hpp"
#include "core/io/file_reader.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

constexpr std::string_view label_start = "tilewright-master-1 ";
constexpr char label_end = ';';
constexpr std::size_t label_within_bytes = 256;
constexpr std::array<std::string_view, 5> kind_names{"screenshot", "tile", "picture", "filled", "mosaic"};
/// The label's bit for `is_unchecked`, which follows the nine bits for the neighbours.
constexpr unsigned unchecked_bit = 1U << 9;

constexpr std::size_t jpeg_start_bytes = 2;
constexpr std::size_t jpeg_segment_head_bytes = 4;

Bytes with_comment(ByteView jpeg, std::string_view comment) {
  Bytes file;
  append(file, jpeg.first(jpeg_start_bytes));
  append(file, std::array<std::uint8_t, jpeg_segment_head_bytes>{
                   0xFF, 0xFE, 0, static_cast<std::uint8_t>(comment.size() + 2)});
  append(file, bytes_of(comment));
  append(file, jpeg.subspan(jpeg_start_bytes));
  return file;
}

Bytes without_comment(ByteView file, std::string_view comment) {
  Bytes jpeg;
  append(jpeg, file.first(jpeg_start_bytes));
  append(jpeg,
         file.subspan(std::min(file.size(), jpeg_start_bytes + jpeg_segment_head_bytes + comment.size())));
  return jpeg;
}

}  // namespace

std::string to_text(const MasterLabel& label) {
  const auto [key, missing_neighbours, is_unchecked] = label.dependencies;
  const std::string dependencies =
      key == Digest{} && !is_unchecked
          ? ""
          : fmt::format(" {} {}", to_text(key), missing_neighbours | (is_unchecked ? unchecked_bit : 0));
  return fmt::format("{}{} {} {} {} {} {}{}{}", label_start, to_text(label.recipe), to_text(label.input),
                     to_text(label.content), kind_names.at(static_cast<std::size_t>(label.from.kind)),
                     label.from.x, label.from.z, dependencies, label_end);
}

std::optional<MasterLabel> parse_master_label(std::string_view text) {
  const std::size_t start = text.find(label_start);
  const std::size_t end = text.find(label_end, start);
  if (end == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> words = split(text.substr(start, end - start), ' ');
  if (words.size() != 7 && words.size() != 9) return std::nullopt;
  const auto recipe = parse_digest(words[1]);
  const auto input = parse_digest(words[2]);
  const auto content = parse_digest(words[3]);
  const auto kind = std::ranges::find(kind_names, words[4]) - kind_names.begin();
  const auto x = parse_number(words[5]);
  const auto z = parse_number(words[6]);
  if (!recipe || !input || !content || kind == std::ssize(kind_names) || !x || !z) return std::nullopt;
  MasterLabel label{*recipe, *input, *content, {static_cast<Provenance::Kind>(kind), *x, *z}};
  if (words.size() == 7) return label;
  const auto bits = static_cast<unsigned>(parse_integer(words[8]).value_or(0));
  label.dependencies = {parse_digest(words[7]).value_or(Digest{}), bits & (unchecked_bit - 1),
                        (bits & unchecked_bit) != 0};
  return label;
}

Digest content_of(const TilePixels& pixels) {
  if (!pixels.jpeg.empty()) return digest_of(pixels.jpeg);
  const Digest image = digest_of(pixels.image.bytes(), key_of(pixels.image.size(), pixels.image.channels()));
  return pixels.surface.empty() ? image : digest_of(pixels.surface.bytes(), image);
}

Bytes encode_master(const TilePixels& pixels, const MasterLabel& label) {
  if (!pixels.jpeg.empty()) return with_comment(pixels.jpeg, to_text(label));
  return encode_png(pixels.image, PngEffort::quick, to_text(label), pixels.surface.bytes());
}

std::optional<MasterLabel> read_master_label(const std::filesystem::path& path) {
  try {
    return parse_master_label(text_of(read_file_start(path, label_within_bytes)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::pair<TilePixels, MasterLabel> read_master(const std::filesystem::path& path) {
  const PictureFile file(path);
  const std::optional<MasterLabel> label =
      parse_master_label(text_of(file.bytes()).substr(0, label_within_bytes));
  if (label) {
    TilePixels pixels{file.read_all(Alpha::keep), {}};
    if (file.type() == PictureType::jpeg) pixels.jpeg = without_comment(file.bytes(), to_text(*label));
    if (file.type() == PictureType::png)
      pixels.surface = TileSurface(read_png_chunks(file.bytes()).attachment);
    if (content_of(pixels) == label->content) return {std::move(pixels), *label};
  }
  throw InputError(path, "it is not the master that was written",
                   "Restore it, or shoot its screenshot again");
}

}  // namespace tilewright

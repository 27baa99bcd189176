#include "lod/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"
#include "core/text/text.hpp"
#include "lod/merge.hpp"

// Workers take the leaves in depth-first order, and whoever finishes a tile's last child goes on to that
// tile. Nobody waits, and only the tiles whose siblings are unfinished stay in memory.
namespace tilewright {
namespace {

/// Raise this version whenever the same children would give a different parent.
constexpr int merge_version = 1;

struct Node {
  TileId id;
  std::optional<Provenance> from;
  bool is_elsewhere = false;
  Node* parent = nullptr;
  std::array<Node*, 4> children{};
  std::atomic<int> unfinished_children = 0;
  std::optional<Digest> content;       ///< Unset if the tile turned out not to exist.
  std::unique_ptr<TilePixels> pixels;  ///< Held from first use until the sinks have had the tile.
  std::unique_ptr<MergePiece> piece;   ///< Held from then until the parent is done.
};

class Walk {
 public:
  Walk(const WalkRequest& request, const Run& run) : request_(request), run_(run) {
    for (const Leaf& leaf : request.leaves) {
      Node& node = node_for({0, leaf.index});
      node.from = leaf.from;
      node.is_elsewhere = leaf.is_elsewhere;
    }
  }

  WalkResult run() {
    const std::vector<Node*> leaves = leaves_in_order();
    Progress progress(run_.reporter, request_.task, leaves.size());
    parallel_for(leaves.size(), run_.jobs, [&](std::size_t i) {
      if (const std::size_t ahead = i + run_.lookahead(); ahead < leaves.size()) expect(*leaves[ahead]);
      visit_leaf(*leaves[i]);
      finish(*leaves[i]);
      progress.advance();
    });
    for (const auto& [id, node] : nodes_) {
      if (node.content) result_.tiles.push_back(id);
    }
    return std::move(result_);
  }

 private:
  Node& node_for(TileId id) {
    const auto [entry, is_new] = nodes_.try_emplace(id);
    Node& node = entry->second;
    if (!is_new) return node;
    node.id = id;
    if (const std::optional<TileId> parent = request_.pyramid.parent_of(id)) {
      node.parent = &node_for(*parent);
      node.parent->children.at(static_cast<std::size_t>(request_.pyramid.quarter_of(id))) = &node;
      ++node.parent->unfinished_children;
    }
    return node;
  }

  static void collect_leaves(Node& node, std::vector<Node*>& leaves) {
    if (node.id.lod == 0 && !node.is_elsewhere) leaves.push_back(&node);
    for (Node* child : node.children) {
      if (child != nullptr) collect_leaves(*child, leaves);
    }
  }

  std::vector<Node*> leaves_in_order() {
    std::vector<Node*> leaves;
    for (auto& [id, node] : nodes_) {
      if (node.parent == nullptr) collect_leaves(node, leaves);
    }
    if (const int levels = request_.source != nullptr ? request_.source->levels_in_rows() : 0; levels > 0) {
      std::ranges::sort(leaves, {}, [&](const Node* leaf) {
        const TileIndex index = leaf->id.index;
        return std::tuple(index.ancestor(levels).x, -index.z, index.x);
      });
    }
    return leaves;
  }

  /// Shows a tile to the sinks, and then completes each ancestor that was waiting for nothing else.
  void finish(Node& node) {
    if (node.content) {
      const Tile tile{node.id, *node.content, [&]() -> const TilePixels& { return pixels_of(node); }};
      for (TileSink* sink : request_.sinks) sink->accept(tile);
    }
    release_children(node);
    if (node.parent != nullptr && node.pixels) node.piece = piece_from_pixels(node);
    node.pixels.reset();
    if (node.parent != nullptr && --node.parent->unfinished_children == 0) {
      visit_parent(*node.parent);
      finish(*node.parent);
    }
  }

  static void release_children(Node& node) {
    for (Node* child : node.children) {
      if (child != nullptr) child->piece.reset();
    }
  }

  std::unique_ptr<MergePiece> piece_from_pixels(Node& node) {
    pixels_of(node);
    return std::make_unique<MergePiece>(std::move(std::exchange(node.pixels, nullptr)->image));
  }

  void expect(const Node& leaf) const {
    if (leaf.from && (request_.policy.force || !stored_label(leaf))) request_.source->expect(leaf.id.index);
  }

  void visit_leaf(Node& node) {
    const std::optional<MasterLabel> stored = stored_label(node);
    if (stored && (stored->recipe == request_.recipe || request_.older_recipes.contains(stored->recipe)))
      node.content = stored->content;
    if (is_filled(node.from)) return fill(node, stored);
    std::optional<OpenedTile> opened;
    try {
      if (node.from) {
        opened = request_.source->open(node.id.index);
        update_leaf(node, stored, *opened);
      } else if (!node.content) {
        throw InputError(request_.masters->path_of(node.id),
                         stored ? "it was made with other settings than the rest" : "it is damaged",
                         "Run crop again");
      }
    } catch (const InputError& error) {
      // A master that --keep-suspect made from this same screenshot is no better than the screenshot.
      if (stored && opened && stored->dependencies.is_unchecked && stored->input == opened->input)
        node.content.reset();
      // A master from the screenshot itself is its last good copy, and no stand-in may replace that.
      if (node.from && (!stored || is_filled(stored->from))) fill(node, stored);
      const std::lock_guard lock(result_mutex_);
      result_.faults.emplace(node.id.index, error);
    }
  }

  /// Makes a leaf from its neighbours, if the source can.
  void fill(Node& node, const std::optional<MasterLabel>& stored) {
    node.from.value().kind = Provenance::Kind::filled;
    try {
      const std::optional<OpenedTile> opened = request_.source->open_stand_in(node.id.index);
      // With some neighbours gone, a new fill could cover less than the stored one.
      if (opened && !(node.content && opened->dependencies.missing_neighbours != 0))
        update_leaf(node, stored, *opened);
    } catch (const InputError&) {
      // The tile stays a hole, or keeps the fill that it had.
    }
    const std::lock_guard lock(result_mutex_);
    if (node.content) result_.filled.insert(node.id.index);
  }

  void update_leaf(Node& node, const std::optional<MasterLabel>& stored, const OpenedTile& opened) {
    update(node, stored, label_for_leaf(node, opened), opened.render);
  }

  [[nodiscard]] MasterLabel label_for_leaf(const Node& node, const OpenedTile& opened) const {
    return {request_.recipe, opened.input, {}, node.from.value(), opened.dependencies};
  }

  static bool is_filled(const std::optional<Provenance>& from) {
    return from && from->kind == Provenance::Kind::filled;
  }

  void visit_parent(Node& node) {
    if (!std::ranges::any_of(node.children, exists)) return;
    if (is_cap(node)) {
      node.content = label_for_parent(node).input;  // The cap has no master, and is merged only on request.
    } else {
      update(node, stored_label(node), label_for_parent(node), [&] { return merge_children(node); });
    }
  }

  void update(Node& node, const std::optional<MasterLabel>& stored, const MasterLabel& wanted,
              const std::function<TilePixels()>& make) {
    const std::string_view reason = reason_to_make(node, stored, wanted);
    if (reason.empty()) {
      node.content = stored.value().content;
      return;
    }
    if (request_.policy.dry_run) {
      node.content = key_of(wanted.recipe, wanted.input, wanted.dependencies.key);
    } else {
      node.content = set_pixels(node, make(), wanted);
    }
    if (request_.policy.explain) {
      run_.reporter.note(fmt::format(
          "LOD {} tile {},{}: {}{}", node.id.lod, node.id.index.x, node.id.index.z, reason,
          node.from && !is_filled(node.from) ? " (" + request_.source->file_of(node.id.index) + ")" : ""));
    }
    const std::lock_guard lock(result_mutex_);
    ++(node.id.lod == 0 ? result_.leaves_made : result_.parents_made);
    if (wanted.dependencies.missing_neighbours != 0) ++result_.made_without_neighbours;
  }

  /// Why the tile must be made, for --explain. Empty if the stored master is up to date.
  [[nodiscard]] std::string_view reason_to_make(const Node& node, const std::optional<MasterLabel>& stored,
                                                const MasterLabel& wanted) const {
    if (!stored) return "it has no master";
    if (stored->recipe != wanted.recipe) return "the settings changed";
    if (stored->input != wanted.input)
      return node.id.lod == 0 ? "its input changed" : "a tile below it changed";
    if (stored->dependencies.is_unchecked && !wanted.dependencies.is_unchecked)
      return "it was made with --keep-suspect";
    if (!stored->dependencies.satisfies(wanted.dependencies))
      return "a neighbour, its gain or the heights changed";
    // Even --force leaves a tile whose neighbours are gone, since it could only come out worse.
    return request_.policy.force && wanted.dependencies.missing_neighbours == 0 ? "--force was given" : "";
  }

  Digest set_pixels(Node& node, TilePixels pixels, MasterLabel label) {
    label.content = content_of(pixels);
    if (has_master(node)) request_.masters->store(node.id, pixels, label);
    node.pixels = std::make_unique<TilePixels>(std::move(pixels));
    return label.content;
  }

  const TilePixels& pixels_of(Node& node) {
    if (node.pixels) return *node.pixels;
    try {
      if (has_master(node))
        return *(node.pixels = std::make_unique<TilePixels>(request_.masters->load(node.id)));
    } catch (const InputError& damage) {
      // The master decayed without its date changing. With no input to make it from, going on would publish a
      // hole where the site may still have a tile.
      if (node.id.lod == 0 && !node.from)
        throw Error(to_path(damage.file()), damage.cause(), lost_master_remedy);
    }
    if (node.id.lod == 0) {
      const OpenedTile opened = is_filled(node.from) ? request_.source->open_stand_in(node.id.index).value()
                                                     : request_.source->open(node.id.index);
      set_pixels(node, opened.render(), label_for_leaf(node, opened));
    } else {
      set_pixels(node, merge_children(node), label_for_parent(node));
      release_children(node);
    }
    return *node.pixels;
  }

  TilePixels merge_children(Node& node) {
    Pieces pieces{};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      Node* child = node.children.at(i);
      if (!exists(child)) continue;
      if (!child->piece) child->piece = piece_from_pixels(*child);
      pieces.at(i) = child->piece.get();
    }
    return {merge_pieces(pieces), {}};
  }

  static MasterLabel label_for_parent(const Node& node) {
    Digest children;
    for (const Node* child : node.children)
      children = key_of(children, exists(child) ? *child->content : Digest{});
    return {key_of("merge", merge_version), children, {}, {}};
  }

  static bool exists(const Node* node) { return node != nullptr && node->content; }
  [[nodiscard]] bool is_cap(const Node& node) const { return node.id.lod == request_.pyramid.levels; }
  [[nodiscard]] bool has_master(const Node& node) const {
    return request_.masters != nullptr && !is_cap(node);
  }
  [[nodiscard]] std::optional<MasterLabel> stored_label(const Node& node) const {
    return has_master(node) ? request_.masters->label_of(node.id) : std::nullopt;
  }

  static constexpr const char* lost_master_remedy =
      "Make it again with crop or build from its screenshot, or restore it from a backup";

  const WalkRequest& request_;
  const Run& run_;
  std::map<TileId, Node> nodes_;
  std::mutex result_mutex_;
  WalkResult result_;
};

}  // namespace

WalkResult walk(const WalkRequest& request, const Run& run) { return Walk(request, run).run(); }

}  // namespace tilewright

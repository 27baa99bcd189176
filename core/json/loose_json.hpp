#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Data as games and scripts write it: JSON, with trailing commas, comments, bare keys and single quotes, or
// JavaScript that only assigns such values to names. Nothing is ever run. Unlike nlohmann/json, it keeps each
// value's line, and holds a million points in one flat list.
namespace tilewright {

class LooseValue;

class LooseDocument {
 public:
  enum class Type : std::uint8_t { null, flag, number, text, list, object, reference };

  struct Node {
    Type type = Type::null;
    std::uint32_t line = 0;
    /// Nodes up to the next sibling. An object's children are its keys and values in turn.
    std::uint32_t span = 1;
    std::uint32_t size = 0;  ///< The bytes of a text, or the items of a list.
    union {
      double number = 0;
      /// Where a text starts in `text_`, or the node that a reference stands for.
      std::size_t position;
    };
  };

  /// A JSON document is one variable without a name.
  struct Variable {
    std::string_view name;
    std::size_t node = 0;
    bool is_referred_to = false;
  };

  /// A value such as `makeProjection(0.5, 256)`, which stands as a null.
  struct Call {
    std::string_view name;
    std::size_t line = 0;
  };
  enum class Calls { refuse, skip };

  /// Throws a FormatError that names the line.
  explicit LooseDocument(std::string text, Calls calls = Calls::refuse);
  LooseDocument(const LooseDocument&) = delete;
  LooseDocument& operator=(const LooseDocument&) = delete;

  /// Whether a file starts as JSON or JavaScript does, and not as a table.
  static bool could_be(std::string_view text);

  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }
  [[nodiscard]] LooseValue value_of(const Variable& variable) const;

 private:
  friend class LooseValue;
  friend class LooseParser;

  std::string text_;  ///< Escapes are undone in place.
  std::vector<Node> nodes_;
  std::vector<Variable> variables_;
  std::vector<Call> calls_;
};

/// A view into a document, which must outlive it.
class LooseValue {
 public:
  using Type = LooseDocument::Type;

  LooseValue(const LooseDocument& document, std::size_t node);

  [[nodiscard]] bool is(Type type) const { return node_->type == type; }
  [[nodiscard]] std::size_t line() const { return node_->line; }
  [[nodiscard]] std::size_t size() const { return node_->size; }
  [[nodiscard]] double number() const { return node_->number; }
  /// A text's content, or empty for any other type.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string to_json() const;

  /// Visits each item of a list. Any other type has no items.
  template <typename Visit>
  void for_each_item(Visit visit) const {
    if (!is(Type::list)) return;
    for (const auto* item = node_ + 1; item < node_ + node_->span; item += item->span) visit(at(item));
  }

  template <typename Visit>
  void for_each_member(Visit visit) const {
    if (!is(Type::object)) return;
    for (const auto* key = node_ + 1; key < node_ + node_->span; key += 1 + key[1].span)
      visit(at(key).text(), at(key + 1));
  }

  [[nodiscard]] std::optional<LooseValue> first_item() const;
  /// An object's member, found in any letter case. A null counts as absent.
  [[nodiscard]] std::optional<LooseValue> member(std::string_view name) const;

 private:
  [[nodiscard]] LooseValue at(const LooseDocument::Node* node) const {
    return {*document_, static_cast<std::size_t>(node - document_->nodes_.data())};
  }

  const LooseDocument* document_;
  const LooseDocument::Node* node_;
};

}  // namespace tilewright

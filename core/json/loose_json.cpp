#include "core/json/loose_json.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"

namespace tilewright {

LooseValue LooseDocument::value_of(const Variable& variable) const { return {*this, variable.node}; }

LooseValue::LooseValue(const LooseDocument& document, std::size_t node)
    : document_(&document), node_(&document.nodes_[node]) {
  if (is(Type::reference)) node_ = &document.nodes_[node_->position];
}

std::string_view LooseValue::text() const {
  return is(Type::text) ? std::string_view(document_->text_).substr(node_->position, node_->size)
                        : std::string_view();
}

std::optional<LooseValue> LooseValue::first_item() const {
  return is(Type::list) && size() > 0 ? std::optional(at(node_ + 1)) : std::nullopt;
}

std::optional<LooseValue> LooseValue::member(std::string_view name) const {
  std::optional<LooseValue> found;
  for_each_member([&](std::string_view key, const LooseValue& value) {
    if (equal_ignoring_case(key, name) && !value.is(Type::null)) found = value;
  });
  return found;
}

std::string LooseValue::to_json() const {
  if (is(Type::null)) return "null";
  if (is(Type::flag)) return number() != 0 ? "true" : "false";
  if (is(Type::number)) return fmt::format("{}", number());
  if (is(Type::text)) return json_string(text());
  std::string inner;
  for_each_item([&](const LooseValue& item) { inner += (inner.empty() ? "" : ", ") + item.to_json(); });
  for_each_member([&](std::string_view key, const LooseValue& value) {
    inner += fmt::format("{}{}: {}", inner.empty() ? "" : ", ", json_string(key), value.to_json());
  });
  return is(Type::list) ? '[' + inner + ']' : '{' + inner + '}';
}

}  // namespace tilewright

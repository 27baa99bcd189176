#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "core/json/loose_json.hpp"
#include "core/limits.hpp"
#include "core/text/text.hpp"

namespace tilewright {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return g_ascii_isalnum(letter) || letter == '_' || letter == '$' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

bool is_declaration(std::string_view word) {
  return word == "var" || word == "let" || word == "const" || word == "export";
}

}  // namespace

class LooseParser {
 public:
  using Type = LooseDocument::Type;

  LooseParser(LooseDocument& document, LooseDocument::Calls calls)
      : document_(document), nodes_(document.nodes_), text_(document.text_), calls_(calls) {}

  void parse() {
    nodes_.reserve(text_.size() / 7);
    while (skip_blanks(), at_ < text_.size()) {
      if (!take(';') && !take(',')) statement();
    }
    if (document_.variables_.empty()) throw FormatError("it is empty, or holds only comments");
  }

 private:
  /// A variable of the document, with the size and depth that a reference to it would add if it were written
  /// out.
  struct Named {
    std::size_t variable;
    std::size_t weight;
    int depth;
  };

  /// A std::string ends in a zero, so the letter past the end may be read.
  [[nodiscard]] char next() const { return text_[at_]; }
  [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(at_); }

  [[noreturn]] void fail(const std::string& what) const { throw FormatError(line_, what); }
  [[noreturn]] void expected(std::string_view what) const {
    if (at_ >= text_.size()) fail("the file is cut off");
    fail(fmt::format("expected {}, not {}", what, excerpt(rest().substr(0, rest().find_first_of("\r\n")))));
  }

  bool take(char letter) {
    skip_blanks();
    if (next() != letter) return false;
    ++at_;
    return true;
  }

  void step() {
    if (next() == '\n' || (next() == '\r' && text_[at_ + 1] != '\n')) ++line_;
    ++at_;
  }

  void skip_blanks() {
    while (true) {
      if (next() == ' ' || next() == '\n' || next() == '\r' || next() == '\t') {
        step();
      } else if (next() == '/' && text_[at_ + 1] == '/') {
        at_ = std::min(text_.size(), text_.find_first_of("\r\n", at_));
      } else if (next() == '/' && text_[at_ + 1] == '*') {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string::npos) fail("the file is cut off inside a comment");
        while (at_ < end + 2) step();
      } else {
        return;
      }
    }
  }

  std::string_view word() {
    skip_blanks();
    const std::size_t start = at_;
    while (is_word_letter(next()) || (at_ > start && next() == '.')) ++at_;
    return std::string_view(text_).substr(start, at_ - start);
  }

  void statement() {
    std::string_view name = word();
    while (is_declaration(name)) name = word();
    if (!name.empty() && name != "default" && !take('=')) {
      fail(
          fmt::format("{} is code or text, and only values and assignments of them are read", excerpt(name)));
    }
    const std::size_t node = nodes_.size();
    const std::size_t weight_before = weight_;
    deepest_ = 0;
    value(0);
    if (!name.empty()) names_[name] = {document_.variables_.size(), weight_ - weight_before, deepest_};
    const bool is_directive = name.empty() && nodes_[node].type == Type::text;  // Such as "use strict".
    if (!is_directive) document_.variables_.push_back({name, node});
  }

  LooseDocument::Node& add(Type type) {
    ++weight_;
    return nodes_.emplace_back(LooseDocument::Node{type, line_});
  }

  void reach_depth(int depth) {
    deepest_ = std::max(deepest_, depth);
    if (depth > limits::json_depth)
      fail(fmt::format("it is nested deeper than the limit of {}", limits::json_depth));
  }

  void value(int depth) {
    reach_depth(depth);
    skip_blanks();
    if (next() == '[') return container(Type::list, ']', depth);
    if (next() == '{') return container(Type::object, '}', depth);
    if (next() == '"' || next() == '\'') return quoted();
    if (is_digit(next()) || next() == '-' || next() == '+' || next() == '.') return number();
    constant_or_reference(depth);
  }

  void container(Type type, char closer, int depth) {
    const std::size_t node = nodes_.size();
    add(type);
    ++at_;
    while (!take(closer)) {
      if (type == Type::object) key();
      value(depth + 1);
      ++nodes_[node].size;
      if (!take(',') && next() != closer) expected(fmt::format("a comma or {}", closer));
    }
    nodes_[node].span = static_cast<std::uint32_t>(nodes_.size() - node);
  }

  void key() {
    if (next() == '"' || next() == '\'') {
      quoted();
    } else {
      const std::size_t start = at_;
      if (word().empty()) expected("a member's name");
      add_text(start, at_);
    }
    if (!take(':')) expected("a colon");
  }

  void add_text(std::size_t start, std::size_t end) {
    LooseDocument::Node& node = add(Type::text);
    node.position = start;
    node.size = static_cast<std::uint32_t>(end - start);
    weight_ += node.size / 8;
  }

  void number() {
    if (next() == '+') ++at_;
    double parsed = 0;
    const auto [stop, failure] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), parsed);
    if (failure != std::errc{} || !std::isfinite(parsed)) expected("a finite number");
    const std::size_t start = std::exchange(at_, static_cast<std::size_t>(stop - text_.data()));
    // A double would lose digits of a long id, as would the page that shows it.
    if (std::abs(parsed) >= 0x1p53 && std::all_of(text_.data() + start + 1, text_.data() + at_, is_digit))
      return add_text(start, at_);
    add(Type::number).number = parsed;
  }

  void constant_or_reference(int depth) {
    std::string_view name = word();
    const bool allows_calls = calls_ == LooseDocument::Calls::skip;
    if (allows_calls && name == "new") name = word();
    if (name.empty()) expected("a value");
    if (allows_calls && next() == '(') {
      skip_call(name);
    } else if (name == "null" || name == "undefined") {
      add(Type::null);
    } else if (name == "true" || name == "false") {
      add(Type::flag).number = name == "true" ? 1 : 0;
    } else {
      refer_to(name, depth);
    }
  }

  void skip_call(std::string_view name) {
    document_.calls_.push_back({name, line_});
    add(Type::null);
    const std::size_t node_count = nodes_.size();
    std::size_t open = 0;
    do {
      skip_blanks();
      if (at_ >= text_.size()) expected("a closing bracket");
      if (next() == '"' || next() == '\'') {
        quoted();
        nodes_.resize(node_count);
      } else {
        open += next() == '(' ? 1 : 0;
        open -= next() == ')' ? 1 : 0;
        ++at_;
      }
    } while (open > 0);
  }

  void refer_to(std::string_view name, int depth) {
    const auto named = names_.find(name);
    if (named == names_.end()) {
      if (at_ >= text_.size()) expected("more");
      fail(fmt::format("{} is not a finite number, a text in quotes or a name defined above", excerpt(name)));
    }
    reach_depth(depth + named->second.depth);
    // Lists of lists of names could stand for more values than fit in memory.
    weight_ += named->second.weight;
    if (weight_ > 4 * text_.size()) fail("its names are repeated more often than the limit allows");
    LooseDocument::Variable& variable = document_.variables_[named->second.variable];
    variable.is_referred_to = true;
    const LooseDocument::Node target = nodes_[variable.node];
    add(Type::reference).position = target.type == Type::reference ? target.position : variable.node;
  }

  void quoted() {
    const char quote = text_[at_++];
    const std::size_t start = at_;
    std::size_t end = at_;
    while (next() != quote) {
      if (at_ >= text_.size() || next() == '\n') expected("a closing quote");
      if (next() == '\\') {
        unescape(end);
      } else {
        text_[end++] = text_[at_++];
      }
    }
    ++at_;
    add_text(start, end);
  }

  std::optional<gunichar> take_unicode_escape() {
    gunichar code = 0;
    if (!rest().starts_with("\\u") || rest().size() < 6) return std::nullopt;
    const char* digits = text_.data() + at_ + 2;
    if (std::from_chars(digits, digits + 4, code, 16).ptr != digits + 4) return std::nullopt;
    at_ += 6;
    return code;
  }

  /// Undoes an escape in place, which works because its meaning is never longer than the escape.
  void unescape(std::size_t& end) {
    if (std::optional<gunichar> code = take_unicode_escape()) {
      if (*code >= 0xD800 && *code < 0xDC00 && (rest().starts_with("\\ud") || rest().starts_with("\\uD"))) {
        const gunichar low = take_unicode_escape().value_or(0);
        if (low >= 0xDC00) code = 0x10000 + (*code - 0xD800) * 0x400 + (low - 0xDC00);
      }
      end += static_cast<std::size_t>(
          g_unichar_to_utf8(g_unichar_validate(*code) != 0 ? *code : 0xFFFD, &text_[end]));
      return;
    }
    // The old tool does not escape names, so any other backslash is kept.
    const std::size_t known = std::string_view("nrtbf/\\\"'").find(text_[++at_]);
    text_[end++] = known == std::string_view::npos ? '\\' : "\n\r\t\b\f/\\\"'"[known];
    if (known != std::string_view::npos) ++at_;
  }

  LooseDocument& document_;
  std::vector<LooseDocument::Node>& nodes_;
  std::string& text_;
  LooseDocument::Calls calls_;
  std::size_t at_ = 0;
  std::uint32_t line_ = 1;
  std::map<std::string_view, Named> names_;
  std::size_t weight_ = 0;
  int deepest_ = 0;
};

LooseDocument::LooseDocument(std::string text, Calls calls) : text_(std::move(text)) {
  LooseParser(*this, calls).parse();
}

bool LooseDocument::could_be(std::string_view text) {
  text = trimmed(text.substr(0, text.find_first_not_of(" \t\r\n") + 200));
  const std::string_view first = text.substr(0, text.find_first_of(" \t=.,;\r\n"));
  const bool assigns =
      trimmed(text.substr(0, text.find('='))).find_first_of(" \t,;\n") == std::string_view::npos &&
      text.find('=') != std::string_view::npos && lower_case(first) != "sep";
  return text.starts_with('[') || text.starts_with('{') || text.starts_with("//") || text.starts_with("/*") ||
         text.substr(std::min<std::size_t>(1, text.size())).starts_with("use strict") ||
         is_declaration(first) || assigns;
}

}  // namespace tilewright

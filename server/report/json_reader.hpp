#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/decimal.hpp"
#include "core/result.hpp"

namespace riposte::report {

/// A user's JSON, and the problems found while reading it.
class JsonDocument {
 public:
  /// Refuses bad syntax, a key given twice and deep nesting.
  static Result<JsonDocument> parse(std::string_view text);

  const nlohmann::json& root() const { return *root_; }

  /// Whether one more problem would be listed, and so is worth the search for a suggestion.
  bool has_room() const;
  void report(const std::string& path, const std::string& message);
  /// A line for each problem, each starting with `file`.
  std::optional<Error> problems(const std::string& file) const;
  const std::vector<std::string>& listed() const { return problems_; }

 private:
  std::shared_ptr<const nlohmann::json> root_;
  std::vector<std::string> problems_;
  std::size_t unlisted_ = 0;
};

/// A place in a document, where there may be no value. Reading the wrong thing reports it under its path, such as
/// `units[1].team`, and gives nothing, so that reading can go on and list every problem.
class JsonValue {
 public:
  explicit JsonValue(JsonDocument& document) : document_(&document), value_(&document.root()) {}

  explicit operator bool() const { return value_ != nullptr; }
  JsonValue operator[](std::string_view key) const;
  /// Reports it if it is absent.
  const JsonValue& required() const;

  /// Whether it is an object. Any key but these is reported.
  bool has_only(std::initializer_list<std::string_view> keys, std::span<const std::string_view> more = {}) const;
  /// Those of an object.
  std::vector<std::string> keys(std::size_t most) const;
  bool is_null() const;
  bool is_object() const;
  /// Text as it is, and any other value as compact JSON.
  std::string verbatim() const;
  /// Text of from 1 to `most` bytes, with no control characters.
  std::optional<std::string> line(std::size_t most) const;
  std::optional<Decimal> decimal(Decimal least, Decimal most) const;
  /// The place of its text among `words`.
  std::optional<std::size_t> choice(const std::string& what, std::span<const std::string_view> words) const;
  std::vector<JsonValue> items(std::size_t most) const;
  /// An id such as 1001 may be written as a number.
  std::optional<std::string> text() const;
  std::optional<bool> boolean() const;
  std::optional<std::uint64_t> whole(std::uint64_t least, std::uint64_t most) const;
  std::optional<Decimal> decimal(std::int64_t least, std::int64_t most) const;
  /// A list of exactly `count` numbers, each at most `reach` from 0. Empty if it is not that.
  std::vector<Decimal> decimals(std::size_t count, std::int64_t reach) const;

  void report(const std::string& message) const { document_->report(path_, message); }
  /// Reports that its text is none of `names`, and suggests the nearest.
  template <class Names>
  void report_unknown(const std::string& what, const Names& names) const {
    report_nearest(what, document_->has_room() ? std::vector<std::string_view>(names.begin(), names.end())
                                               : std::vector<std::string_view>());
  }

 private:
  JsonValue(JsonDocument* document, const nlohmann::json* value, std::string path)
      : document_(document), value_(value), path_(std::move(path)) {}

  void report_wanted(const std::string& wanted) const;
  void report_nearest(const std::string& what, const std::vector<std::string_view>& names) const;

  JsonDocument* document_;
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace riposte::report

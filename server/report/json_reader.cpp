#include "report/json_reader.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "report/limits.hpp"

namespace riposte::report {
namespace {

/// A first pass, for what the parser itself would accept in silence.
class JsonPrecheck : public nlohmann::json::json_sax_t {
 public:
  const std::string& fault() const { return fault_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(nlohmann::json::number_integer_t /*value*/) override { return true; }
  bool number_unsigned(nlohmann::json::number_unsigned_t /*value*/) override { return true; }
  bool number_float(nlohmann::json::number_float_t /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(nlohmann::json::binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return descend(); }
  bool start_array(std::size_t /*size*/) override { return descend(); }
  bool end_object() override { return ascend(); }
  bool end_array() override { return ascend(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second)
      fault_ = fmt::format("the key {} is given twice in one object", in_quotes(name));
    return fault_.empty();
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();  // It starts with the exception's id, in brackets.
    constexpr std::size_t longest = 300;
    fault_ = "is not valid JSON: " + printable(what.substr(what.find(' ') + 1, longest));
    return false;
  }

 private:
  bool descend() {
    keys_.emplace_back();
    if (keys_.size() > max_json_depth) fault_ = fmt::format("nests deeper than {} levels", max_json_depth);
    return fault_.empty();
  }
  bool ascend() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
  std::string fault_;
};

std::string shown(const nlohmann::json& value) {
  if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  return value.is_object() ? "an object" : value.dump();
}

}  // namespace

Result<JsonDocument> JsonDocument::parse(std::string_view text) {
  JsonPrecheck inspector;
  if (!nlohmann::json::sax_parse(text, &inspector)) return Error{inspector.fault()};
  JsonDocument document;
  document.root_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  return document;
}

bool JsonDocument::has_room() const { return problems_.size() < max_json_problems; }

void JsonDocument::report(const std::string& path, const std::string& message) {
  if (has_room()) {
    problems_.push_back(path.empty() ? message : fmt::format("{}: {}", path, message));
  } else {
    ++unlisted_;
  }
}

std::optional<Error> JsonDocument::problems(const std::string& file) const {
  if (problems_.empty()) return std::nullopt;
  std::string lines;
  for (const std::string& problem : problems_)
    lines += fmt::format("{}{}: {}", lines.empty() ? "" : "\n", file, problem);
  if (unlisted_ > 0) lines += fmt::format("\n{}: and {} more problems", file, unlisted_);
  return Error{lines};
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const bool present = value_ != nullptr && value_->is_object() && value_->contains(key);
  return {document_, present ? &(*value_)[key] : nullptr,
          fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", printable(key.substr(0, 200)))};
}

const JsonValue& JsonValue::required() const {
  if (value_ == nullptr) report("is required");
  return *this;
}

void JsonValue::report_wanted(const std::string& wanted) const {
  if (value_ != nullptr) report(fmt::format("must be {}, not {}", wanted, shown(*value_)));
}

void JsonValue::report_nearest(const std::string& what, const std::vector<std::string_view>& names) const {
  const std::string given = text().value_or("");
  report(fmt::format("{} is not {}{}", in_quotes(given), what, did_you_mean(given, names)));
}

bool JsonValue::has_only(std::initializer_list<std::string_view> keys, std::span<const std::string_view> more) const {
  if (value_ == nullptr || !value_->is_object()) {
    report_wanted("an object");
    return false;
  }
  std::vector<std::string_view> known(keys);
  known.insert(known.end(), more.begin(), more.end());
  for (const auto& item : value_->items()) {
    if (std::ranges::find(known, item.key()) != known.end()) continue;
    report(fmt::format("{} is not a key here{}", in_quotes(item.key()),
                       document_->has_room() ? did_you_mean(item.key(), known) : ""));
  }
  return true;
}

std::vector<std::string> JsonValue::keys(std::size_t most) const {
  std::vector<std::string> found;
  if (!is_object()) {
    report_wanted("an object");
  } else if (value_->size() > most) {
    report(fmt::format("must have at most {} keys, not {}", most, value_->size()));
  } else {
    for (const auto& item : value_->items()) found.push_back(item.key());
  }
  return found;
}

bool JsonValue::is_null() const { return value_ != nullptr && value_->is_null(); }
bool JsonValue::is_object() const { return value_ != nullptr && value_->is_object(); }

std::string JsonValue::verbatim() const {
  if (value_ == nullptr) return "";
  return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

std::optional<std::string> JsonValue::line(std::size_t most) const {
  auto found = text();
  if (found && (found->empty() || found->size() > most || has_control(*found)))
    report(fmt::format("must have from 1 to {} bytes, and no control characters", most));
  return found;
}

std::optional<std::size_t> JsonValue::choice(const std::string& what, std::span<const std::string_view> words) const {
  const auto given = text();
  if (!given) return std::nullopt;
  const auto found = std::ranges::find(words, *given);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  report_unknown(what, words);
  return std::nullopt;
}

std::vector<JsonValue> JsonValue::items(std::size_t most) const {
  std::vector<JsonValue> found;
  if (value_ == nullptr || !value_->is_array()) {
    report_wanted("a list");
  } else if (value_->size() > most) {
    report_wanted(fmt::format("a list of at most {}", most));
  } else {
    for (const nlohmann::json& item : *value_)
      found.push_back({document_, &item, fmt::format("{}[{}]", path_, found.size())});
  }
  return found;
}

std::optional<std::string> JsonValue::text() const {
  if (value_ != nullptr && value_->is_string()) return value_->get<std::string>();
  if (value_ != nullptr && value_->is_number_integer()) return value_->dump();
  report_wanted("text");
  return std::nullopt;
}

std::optional<bool> JsonValue::boolean() const {
  if (value_ != nullptr && value_->is_boolean()) return value_->get<bool>();
  report_wanted("true or false");
  return std::nullopt;
}

std::optional<std::uint64_t> JsonValue::whole(std::uint64_t least, std::uint64_t most) const {
  if (value_ == nullptr) return std::nullopt;
  // A writer that has only doubles may give 60.0 for 60. Past 2^53 those no longer say which number was meant.
  const double number = value_->is_number_float() ? value_->get<double>() : -1;
  if (value_->is_number_unsigned() || (number >= 0 && number <= 0x1p53 && number == std::floor(number))) {
    if (const auto found = value_->get<std::uint64_t>(); found >= least && found <= most) return found;
  }
  report_wanted(fmt::format("a whole number from {} to {}", least, most));
  return std::nullopt;
}

std::optional<Decimal> JsonValue::decimal(std::int64_t least, std::int64_t most) const {
  return decimal(Decimal::whole(least), Decimal::whole(most));
}

std::optional<Decimal> JsonValue::decimal(Decimal least, Decimal most) const {
  if (value_ != nullptr && value_->is_number()) {
    const auto found =
        parse_decimal(value_->is_number_float() ? fmt::format("{}", value_->get<double>()) : value_->dump());
    if (found && *found >= least && *found <= most) return found;
  }
  report_wanted(fmt::format("a number from {} to {}", to_string(least), to_string(most)));
  return std::nullopt;
}

std::vector<Decimal> JsonValue::decimals(std::size_t count, std::int64_t reach) const {
  if (value_ == nullptr || !value_->is_array() || value_->size() != count) {
    report_wanted(fmt::format("a list of {} numbers", count));
    return {};
  }
  std::vector<Decimal> found;
  for (const JsonValue& item : items(count)) found.push_back(item.decimal(-reach, reach).value_or(Decimal{}));
  return found;
}

}  // namespace riposte::report

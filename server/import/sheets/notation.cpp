#include "import/sheets/notation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"

namespace riposte::import {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto none = std::string_view::npos;

/// A number's text, taken apart.
struct Written {
  bool is_negative = false;
  std::string body;      ///< Digits and marks.
  std::string exponent;  ///< With its E.
  bool is_percent = false;

  explicit Written(std::string_view cell) {
    const std::string plain = pack::narrowed(cell);
    std::string_view text = plain;
    is_percent = text.ends_with('%');
    text = trimmed(text.substr(0, text.size() - (is_percent ? 1 : 0)));
    is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    body = text.substr(0, text.find_first_of("eE"));
    exponent = text.substr(body.size());
  }

  std::optional<Decimal> value(char mark, bool in_percent = true) const {
    return parse_decimal(plain(mark, in_percent));
  }

  /// With all its places. Empty unless it has `mark` before its decimals, and anything else only between thousands.
  std::string plain(char mark, bool in_percent) const {
    const std::size_t at = body.find(mark);
    std::string whole = body.substr(0, at);
    if (const std::size_t first = whole.find_first_not_of(digits); first != none) {
      const char between = whole[first];
      if (first == 0 || first > 3 || whole[0] == '0' || std::string_view(".,' ").find(between) == none) return {};
      for (std::size_t place = first; place < whole.size(); place += 3) {
        if (whole[place] != between || whole.size() < place + 4) return {};
        whole.erase(place, 1);
      }
    }
    // Moving the point keeps all the places of 12.3456%.
    const std::string padded = fmt::format("00{}", whole);
    const std::size_t point = padded.size() - (is_percent && !in_percent ? 2 : 0);
    if (body.find_first_of(digits) == none) return {};
    return fmt::format("{}{}.{}{}{}", is_negative ? "-" : "", padded.substr(0, point), padded.substr(point),
                       at == none ? "" : body.substr(at + 1), exponent);
  }

  bool has(char mark) const { return body.find(mark) != none; }
};

/// Such as 1-Feb, 2026/2/1, 01.02.2026, 2月1日 or 1:30.
bool looks_like_date(std::string_view text) {
  const std::string lower = ascii_lower(text);
  const auto holds = [&](const char* part) { return lower.find(part) != none; };
  const auto months = {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "月"};
  if (lower.find_first_of(digits) == none || pack::has_operator(text)) return false;
  if (std::ranges::any_of(months, holds)) return true;
  return lower.find_first_not_of("0123456789/-:. ") == none &&
         (lower.find_first_of("/-:", 1) != none || std::ranges::count(lower, '.') == 2);
}

/// The 000 of a 1,000 that had no quotes.
bool is_split_off(std::string_view text) {
  return text.size() == 3 && text[0] == '0' && text.find_first_not_of(digits) == none;
}

using Reading = Result<std::string, pack::Refusal>;

/// The reading that fits the column, if only one does.
Reading either(const pack::Column& column, Decimal first, Decimal second) {
  const bool first_fits = static_cast<bool>(pack::read_cell(column, to_string(first)));
  const bool second_fits = static_cast<bool>(pack::read_cell(column, to_string(second)));
  if (!first_fits || !second_fits) return to_string(second_fits ? second : first);
  return pack::Refusal{fmt::format("could be {} or {}; write it with no thousands separator, and not to three places",
                                   to_string(std::min(first, second)), to_string(std::max(first, second)))};
}

}  // namespace

void Notation::learn(const GridCell& cell) {
  if (cell.kind != CellKind::text) return;
  const Written written(cell.text);
  const bool with_point = written.value('.').has_value();
  const bool with_comma = written.value(',').has_value();
  points_ = points_ || (with_point && !with_comma);
  // Among commas that separate cells, a lone "1,00" is more likely a slip for 1,000.
  if (!with_comma || with_point || (separator_ == ',' && written.body.ends_with('0'))) return;
  commas_ = true;
  pads_ = pads_ || (written.body.ends_with('0') && written.body.find(',') + 4 == written.body.size());
}

Reading Notation::read(const pack::Column& column, const GridCell& cell) const {
  if (separator_ == ',' && is_split_off(cell.text))
    return pack::Refusal{"looks like the end of a number that was split at its comma; such a cell needs quotes"};
  const Written written(cell.text);
  const std::optional<Decimal> with_point = written.value('.', column.is_percentage);
  const std::optional<Decimal> with_comma =
      cell.kind == CellKind::number ? std::nullopt : written.value(',', column.is_percentage);
  if (with_point || with_comma) {
    const auto kept = pack::check_rounding(written.plain(with_point ? '.' : ',', column.is_percentage));
    if (!kept) return kept.error();
  }
  // Messages show a plain number as it was written.
  const auto plain = [&](Decimal value) { return parse_decimal(cell.text) ? cell.text : to_string(value); };
  if (!with_comma) {
    if (with_point) return plain(*with_point);
    if (!looks_like_date(cell.text)) return cell.text;
    return pack::Refusal{
        "looks like a date, which a spreadsheet may have made of a number; type the number again, or put spaces round "
        "an operator"};
  }
  if (!with_point) {
    // Among commas, a full-width one was more likely meant to separate two cells.
    if (separator_ != ',' || (commas_ && !points_ && cell.text.find("\uFF0C") == none)) return to_string(*with_comma);
    return pack::Refusal{"has a decimal comma, but this table's decimal mark is a point"};
  }
  if (*with_point == *with_comma) return plain(*with_point);
  return choose(column, written.has(',') ? ',' : '.', written.body.ends_with('0'), *with_point, *with_comma);
}

Reading Notation::choose(const pack::Column& column, char mark, bool ends_in_zero, Decimal with_point,
                         Decimal with_comma) const {
  // Where commas separate cells, a point is a decimal mark; and a comma is not, in a column of whole numbers.
  const bool leans_to_points = points_ || (separator_ == ',' && (mark == '.' || column.type != pack::Type::decimal));
  if (leans_to_points && !commas_) return to_string(with_point);
  if (commas_ && !points_ && mark == ',' && (pads_ || !ends_in_zero)) return to_string(with_comma);
  return either(column, with_point, with_comma);
}

}  // namespace riposte::import

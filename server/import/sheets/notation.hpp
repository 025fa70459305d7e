#pragma once

#include "import/sheets/grid.hpp"
#include "pack/load/cells.hpp"

namespace riposte::import {

/// How one sheet writes its numbers. `1,250` is a thousand and more in London and little over one in Berlin, so it
/// learns from the numbers that can be read only one way.
class Notation {
 public:
  explicit Notation(char separator) : separator_(separator) {}

  void learn(const GridCell& cell);

  /// Plain text for a number, however it is written. What is no number is given back as it is.
  Result<std::string, pack::Refusal> read(const pack::Column& column, const GridCell& cell) const;

  /// For writing into the same sheet.
  char decimal_mark() const { return commas_ || (separator_ == ';' && !points_) ? ',' : '.'; }

 private:
  /// Between the two readings of a number that has one `mark`, with three digits after.
  Result<std::string, pack::Refusal> choose(const pack::Column& column, char mark, bool ends_in_zero,
                                            Decimal with_point, Decimal with_comma) const;

  char separator_;
  bool points_ = false;
  bool commas_ = false;
  bool pads_ = false;  ///< It writes three decimals even when the last is 0.
};

}  // namespace riposte::import

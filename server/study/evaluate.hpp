#pragma once

#include <string>
#include <vector>

#include "pack/pack.hpp"

namespace riposte::study {

/// One of the two units that a formula is tried on. It is fresh, and at full hp.
struct SampleUnit {
  std::string type;  ///< Empty: there is none.
  int level = 1;
};

/// What a formula's names stand for. The two units face each other, a metre apart.
struct Sample {
  SampleUnit source;
  SampleUnit target;
  std::string skill;
  int skill_level = 1;
  std::string mode;
  std::vector<std::string> given;  ///< Each as `NAME=VALUE`. A name that is given stands for that value.
};

struct Evaluated {
  Decimal value;
  bool is_truth = false;
  bool divided_by_zero = false;
  std::vector<std::pair<std::string, std::string>> terms;  ///< What it names, with their values as text.
};

/// Any text is safe.
Result<Evaluated> evaluate(const pack::Pack& pack, std::string_view text, const Sample& sample);

}  // namespace riposte::study

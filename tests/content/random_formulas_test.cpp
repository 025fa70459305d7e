#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "pack/formula/compile_formula.hpp"
#include "pack/limits.hpp"
#include "sim/formulas/evaluate.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/sim/fight.hpp"

// Random formulas against a reference that follows docs/reference/rules/formulas.md in integers of any size. It shares
// no code with the parser, the compiler or the evaluator.

namespace riposte::test::random_formulas {
namespace {

/// In hundred-millionths.
using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

constexpr std::int64_t whole = 100'000'000;
constexpr std::int64_t slack = 5'000;

Big nearest(const Big& top, const Big& bottom) {
  const Big size = (abs(top) * 2 + abs(bottom)) / (abs(bottom) * 2);
  return (top < 0) == (bottom < 0) ? size : -size;
}

Big cut(const Big& value) {
  const Big most = Big(100'000'000'000'000) * whole;
  return std::clamp(value, -most, most);
}

Big remainder_of(const Big& a, const Big& b) { return (a % b + b) % b; }

Big mod_of(const Big& a, const Big& b) {
  const Big rest = remainder_of(a, b);
  return abs(b - rest) < slack ? Big(0) : rest;
}

Big floor_of(const Big& value) {
  const Big below = value - remainder_of(value, whole);
  return below + whole - value < slack ? below + whole : below;
}

struct Expression {
  std::string text;
  Big value;
  int binding = 9;  ///< How tightly its outermost operator binds. Brackets are written only where they are needed.
  bool by_zero = false;

  std::string within(int least) const { return binding >= least ? text : '(' + text + ')'; }
};

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : dice_(seed) {}

  Expression number(int depth) {
    if (depth == 0 || dice_.one_in(6)) return leaf();
    const Expression a = number(depth - 1);
    const Expression drawn = number(depth - 1);
    // To divide by a plain 0 is refused on loading.
    const Expression b = drawn.value == 0 && drawn.text.size() <= 4 ? Expression{"source.shield"} : drawn;
    const bool either = a.by_zero || b.by_zero;
    const auto infix = [&](const char* sign, int binding, const Big& value, bool by_zero = false) {
      return Expression{a.within(binding) + sign + b.within(binding + 1), value, binding, either || by_zero};
    };
    const auto of_both = [&](const char* name, const Big& value, bool by_zero = false) {
      return Expression{fmt::format("{}({}, {})", name, a.text, b.text), value, 9, either || by_zero};
    };
    switch (dice_.index(12)) {
      case 0:
      case 1: return infix(" + ", 5, a.value + b.value);
      case 2: return infix(" - ", 5, a.value - b.value);
      case 3:
      case 4: return infix(" * ", 6, cut(nearest(a.value * b.value, whole)));
      case 5: return infix(" / ", 6, b.value == 0 ? Big(0) : cut(nearest(a.value * whole, b.value)), b.value == 0);
      case 6: return of_both("min", std::min(a.value, b.value));
      case 7: return of_both("max", std::max(a.value, b.value));
      case 8: return of_both("mod", b.value == 0 ? Big(0) : mod_of(a.value, b.value), b.value == 0);
      case 9: return choice(truth(depth - 1), a, b);
      default: return of_one(a);
    }
  }

  Expression truth(int depth) {
    if (depth == 0 || dice_.one_in(2)) return comparison(number(depth), number(depth));
    const Expression a = truth(depth - 1);
    if (dice_.one_in(4)) return {"not " + a.within(3), a.value == 0 ? whole : 0, 3, a.by_zero};
    const Expression b = truth(depth - 1);
    const bool is_and = dice_.one_in(2);
    const bool is_settled = (a.value == 0) == is_and;
    const int binding = is_and ? 2 : 1;
    return {a.within(binding) + (is_and ? " and " : " or ") + b.within(binding + 1), is_settled ? a.value : b.value,
            binding, a.by_zero || (!is_settled && b.by_zero)};
  }

 private:
  Expression leaf() {
    static const std::vector<std::pair<const char*, std::int64_t>> names{
        {"source.hp", 1'000'000},     {"target.max_hp", 1'000'000}, {"source.phy_atk", 300'000},
        {"target.magic_def", 50'000}, {"source.edge", -123'457},    {"target.edge", 3},
        {"distance", 15'000},         {"source.shield", 0}};
    if (dice_.one_in(2)) {
      const auto& name = names[dice_.index(names.size())];
      return {name.first, Big(name.second) * 10'000};
    }
    const Decimal value =
        dice_.one_in(3) ? Decimal::whole(dice_.between(0, 4)) : dice_.decimal(0, dice_.one_in(8) ? 1e9 : 20);
    return {to_string(value), Big(value.raw) * 10'000};
  }

  Expression of_one(const Expression& a) {
    const auto call = [&](const char* name, const Big& value) {
      return Expression{fmt::format("{}({})", name, a.text), value, 9, a.by_zero};
    };
    switch (dice_.index(5)) {
      case 0: return {'-' + a.within(7), -a.value, 7, a.by_zero};
      case 1: return call("abs", abs(a.value));
      case 2: return call("floor", floor_of(a.value));
      case 3: return call("ceil", -floor_of(-a.value));
      default: return call("round", floor_of(abs(a.value) + whole / 2) * (a.value < 0 ? -1 : 1));
    }
  }

  static Expression choice(const Expression& condition, const Expression& then, const Expression& otherwise) {
    const Expression& taken = condition.value != 0 ? then : otherwise;
    return {fmt::format("if({}, {}, {})", condition.text, then.text, otherwise.text), taken.value, 9,
            condition.by_zero || taken.by_zero};
  }

  Expression comparison(const Expression& a, const Expression& b) {
    const int order = abs(a.value - b.value) < slack ? 0 : a.value < b.value ? -1 : 1;
    const std::array<std::pair<const char*, bool>, 6> signs{{{" < ", order < 0},
                                                             {" <= ", order <= 0},
                                                             {" > ", order > 0},
                                                             {" >= ", order >= 0},
                                                             {" == ", order == 0},
                                                             {" != ", order != 0}}};
    const auto& sign = signs.at(dice_.index(signs.size()));
    return {a.text + sign.first + b.text, sign.second ? whole : 0, 4, a.by_zero || b.by_zero};
  }

  Dice dice_;
};

TEST(RandomFormulas, ComeToExactlyWhatTheReferenceDoes) {
  Fight fight;
  fight.seconds = 0;
  fight.tables.add("stats", "id=edge, base=0.0003").set("attributes", "id=red", "edge=-12.3457");
  const Outcome outcome = fight.play();
  sim::World world = outcome.world();
  sim::Scratch scratch;
  const sim::TickContext ctx{world, outcome.content().definitions, scratch};
  const pack::Vocabulary vocabulary(outcome.content().pack.sheets());
  int tried = 0;
  int by_zero = 0;
  for (int seed = 1; seed <= bulk(20'000); ++seed) {
    Generator generator(static_cast<std::uint64_t>(seed));
    const Expression wanted = seed % 5 == 0 ? generator.truth(seed % 3) : generator.number(1 + seed % 4);
    if (wanted.text.size() > pack::max_formula_bytes) continue;
    const auto compiled = pack::compile_formula({wanted.text, {pack::with::two_units}}, vocabulary);
    ASSERT_TRUE(compiled) << wanted.text << ' ' << compiled.error().message;
    const sim::Formula& formula = compiled->formula;
    const sim::Evaluation found =
        sim::run_code(ctx, formula, formula.code, sim::situation_of(world.units[0], &world.units[1]));
    ASSERT_EQ(Big(sim::result_of(formula, found.value).raw), nearest(cut(wanted.value), 10'000)) << wanted.text;
    ASSERT_EQ(found.divided_by_zero, wanted.by_zero) << wanted.text;
    ++tried;
    by_zero += wanted.by_zero ? 1 : 0;
  }
  EXPECT_GT(tried, bulk(19'000));
  EXPECT_GT(by_zero, bulk(500));
}

}  // namespace
}  // namespace riposte::test::random_formulas

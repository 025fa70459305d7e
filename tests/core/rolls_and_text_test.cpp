#include <array>
#include <set>

#include <gtest/gtest.h>

#include "core/bytes.hpp"
#include "core/rolls.hpp"
#include "core/text.hpp"

namespace riposte {
namespace {

std::vector<std::int64_t> first_rolls(std::uint64_t seed, std::uint32_t unit, std::uint32_t kind) {
  std::uint32_t drawn = 0;
  RollStream stream(seed, UnitId{unit}, kind, drawn);
  return {stream.below(1'000'000), stream.below(1'000'000), stream.below(1'000'000)};
}

TEST(Rolls, DifferBySeedByUnitAndByKind) {
  std::set<std::vector<std::int64_t>> seen;
  for (std::uint32_t i = 0; i < 1000; ++i) seen.insert(first_rolls(i % 10, i / 10 % 10, i / 100));
  EXPECT_EQ(seen.size(), 1000U);
}

TEST(Rolls, ResumeFromTheirCounter) {
  std::uint32_t drawn = 2;
  EXPECT_EQ(RollStream(7, UnitId{3}, 1, drawn).below(1'000'000), first_rolls(7, 3, 1)[2]);
  EXPECT_EQ(drawn, 3U);
}

TEST(Rolls, AreEvenAndIndependentBetweenNeighbouringUnits) {
  std::array<std::uint32_t, 2> drawn{};
  RollStream first(1, UnitId{1}, 0, drawn[0]);
  RollStream second(1, UnitId{2}, 0, drawn[1]);
  std::array<double, 100> pairs{};
  for (int i = 0; i < 200'000; ++i) ++pairs.at(static_cast<std::size_t>(first.below(10) * 10 + second.below(10)));
  double chi_squared = 0;
  for (const double count : pairs) chi_squared += (count - 2000) * (count - 2000) / 2000;
  // With 99 degrees of freedom, the mean is 99 and the standard deviation 14.
  EXPECT_NEAR(chi_squared, 99, 4 * 14);
}

TEST(Rolls, NeverPassAtZeroAndAlwaysAtAHundred) {
  std::uint32_t drawn = 0;
  RollStream stream(0, UnitId{1}, 0, drawn);
  for (int i = 0; i < 3'000'000; ++i) {
    ASSERT_FALSE(stream.chance(Decimal{}));
    ASSERT_TRUE(stream.chance(Decimal::whole(100)));
  }
}

std::uint64_t hash_of(std::initializer_list<std::pair<std::uint32_t, std::int64_t>> fields) {
  RecordHash hash;
  for (const auto& [tag, value] : fields) hash.add(tag, value);
  return hash.finish(0);
}

TEST(Hashes, IgnoreZerosAndOrderButNotWhichFieldHasAValue) {
  EXPECT_EQ(hash_of({{1, 5}, {2, -7}}), hash_of({{2, -7}, {9, 0}, {1, 5}}));
  EXPECT_NE(hash_of({{1, 5}, {2, -7}}), hash_of({{1, -7}, {2, 5}}));
  EXPECT_NE(hash_of({{1, 0}}), hash_of({{1, std::numeric_limits<std::int64_t>::min()}}));
}

TEST(Hashes, MixAsSplitMix64Does) {
  EXPECT_EQ(to_hex(mix(golden_step)), "e220a8397b1dcdaf");  // That generator's first output from seed 0.
}

TEST(Varints, RoundTripAndRefuseWhatIsCutShort) {
  for (const std::int64_t value : {0L, -1L, 63L, 64L, std::numeric_limits<std::int64_t>::min()}) {
    Bytes bytes;
    put_varint(bytes, zigzag(value));
    ByteView whole = bytes;
    ByteView cut = whole.first(bytes.size() - 1);
    EXPECT_EQ(unzigzag(take_varint(whole).value_or(99)), value);
    EXPECT_FALSE(take_varint(cut));
  }
}

TEST(Text, KnowsUtf8FromOtherBytes) {
  EXPECT_TRUE(is_utf8("épée 剑 🗡"));
  for (const char* bytes : {"\xE9p", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE5\x89", "\x80"}) {
    EXPECT_FALSE(is_utf8(bytes)) << printable(bytes);
  }
}

TEST(Text, CannotBreakOutOfALineOrATerminal) {
  EXPECT_EQ(printable("a\nb\x1B[2J\xC2\x9B剑\xFF"), R"(a\x0ab\x1b[2J\xc2\x9b剑\xff)");
  EXPECT_EQ(in_quotes(std::string(79, 'x') + "剑剑"), '"' + std::string(79, 'x') + "...\"");
}

TEST(Text, SuggestsTheNearestName) {
  const std::array<std::string_view, 4> names{"idle", "slash", "splash", "thrust"};
  EXPECT_EQ(nearest_name("slahs", names), "slash");
  EXPECT_EQ(nearest_name("THRUST", names), "thrust");
  EXPECT_EQ(did_you_mean("x", {}), "");
}

TEST(Text, IsTrimmedOfTheSpacesThatSpreadsheetsLeave) { EXPECT_EQ(trimmed("\xC2\xA0 a b\t\xE3\x80\x80"), "a b"); }

}  // namespace
}  // namespace riposte

#pragma once

namespace riposte::test {

/// Under ASan, where each trial takes many times as long, a bulk test makes only every tenth.
#ifdef RIPOSTE_ASAN
inline constexpr int bulk_step = 10;
#else
inline constexpr int bulk_step = 1;
#endif

/// How many trials a bulk test makes.
constexpr int bulk(int full) { return full / bulk_step; }

}  // namespace riposte::test

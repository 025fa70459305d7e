#pragma once

namespace riposte::test {

/// How many trials a bulk test makes. Under a sanitizer, where each takes many times as long, it makes a tenth of them.
constexpr int bulk(int full) {
#ifdef __SANITIZE_ADDRESS__
  return full / 10;
#else
  return full;
#endif
}

}  // namespace riposte::test

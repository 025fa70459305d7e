#include "support/host/process.hpp"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

namespace riposte::test {
namespace {

void say_and_be_killed(const std::string& line) {
  const Process process({"-c", "echo \"$0\" >&2; echo said; exec /bin/sleep 60", line}, {}, "/bin/sh");
  process.await_word("said");
}

TEST(Process, ASanitizersReportFailsTheTestThoughTheProgramIsKilled) {
  EXPECT_NONFATAL_FAILURE(say_and_be_killed("WARNING: ThreadSanitizer: data race"), "data race");
  EXPECT_NONFATAL_FAILURE(say_and_be_killed("a.cpp:1:2: runtime error: signed integer overflow"), "overflow");
  say_and_be_killed("an ordinary line");
}

}  // namespace
}  // namespace riposte::test

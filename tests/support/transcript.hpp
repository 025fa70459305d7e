#pragma once

#include <string>
#include <string_view>

namespace riposte::test {

/// What a client makes of a golden stream. tests/streams/README.md gives both formats.
std::string transcript_of(std::string_view stream);

}  // namespace riposte::test

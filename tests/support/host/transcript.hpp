#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace riposte::test {

/// What a client makes of a golden stream. tests/streams/README.md gives both formats.
std::string transcript_of(std::string_view stream);

/// What a server reads in a stream of a client's: a line for each Join, Inputs and frame.
std::string client_transcript_of(std::string_view stream);

std::vector<Bytes> messages_of(std::string_view stream);

}  // namespace riposte::test

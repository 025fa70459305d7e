#pragma once

#include "replay/checkpoint.hpp"

// A match in a file, to be resumed on any server. docs/reference/replays.md gives the bytes.

namespace riposte::host {

/// With an empty `key` it is not encrypted.
Bytes make_save(const replay::Checkpoint& checkpoint, const std::string& key);

/// Any bytes are safe. An error continues a sentence that starts with "the save".
Result<replay::Recovered> open_save(ByteView save, const std::string& key, const replay::ContentSource& source);

}  // namespace riposte::host

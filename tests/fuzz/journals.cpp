#include "bucket/journal.hpp"
#include "fuzz/targets.hpp"

namespace riposte::test::fuzz {
namespace {

/// Each piece is an entry.
bool read_journal(std::string_view input) {
  bucket::Journal journal;
  for (const std::string& object : pieces_of(input)) {
    if (!journal.add(object)) return false;
    ensure(static_cast<bool>(bucket::decode_entry(encode(journal.last))),
           "an entry that was read can be written again");
  }
  return true;
}

Inputs journal_seeds() {
  const bucket::ServerAddress server{"a", "ws://a", "http://a"};
  return {
      joined({bucket::encode(
                  {.owner = server, .registration = {"key", "print", "token"}, .level = "mesh-1", .bytes = "header"}),
              bucket::encode({.kind = bucket::EntryKind::release, .taker = server, .from = 6, .bytes = "ticks"}),
              bucket::encode({.kind = bucket::EntryKind::claim, .result = R"({"winner": 1})", .from = 8})})};
}

}  // namespace

const Target journals{"journals", read_journal, journal_seeds};

}  // namespace riposte::test::fuzz

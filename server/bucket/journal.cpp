#include "bucket/journal.hpp"

#include <map>
#include <memory>

#include <fmt/core.h>

#include "bucket/json_fields.hpp"
#include "bucket/keys.hpp"
#include "core/enum_names.hpp"
#include "io/parse_number.hpp"

namespace riposte::bucket {
namespace {

/// Raised by any change to an entry that an earlier release could not ignore.
constexpr std::uint64_t entry_format = 1;

/// A long journal has so many entries that one of them is likely to fail once.
constexpr int fetch_tries = 3;

Error fault_of(const Answer& answer, std::size_t place) {
  return {answer.status == Status::absent ? fmt::format("lacks its entry {}", place)
                                          : "cannot be read: " + answer.body};
}

class JournalFetch : public std::enable_shared_from_this<JournalFetch> {
 public:
  JournalFetch(ObjectStore& store, std::string match, std::size_t entries, std::function<void(Result<Journal>)> done)
      : store_(store), match_(std::move(match)), entries_(entries), done_(std::move(done)) {}

  void go_on() {
    for (; arrived_.contains(journal_.entries) && done_;) {
      if (const Result<> added = journal_.add(arrived_.extract(journal_.entries).mapped()); !added)
        return finish(added.error());
    }
    if (journal_.entries == entries_) return finish(std::move(journal_));
    // Others go on past one that is slow, but only so far.
    while (under_way_ < fetches_at_once && asked_ < entries_ && arrived_.size() < 16 * fetches_at_once)
      fetch(asked_++, 1);
  }

 private:
  void fetch(std::size_t place, int tries) {
    ++under_way_;
    store_.send({Verb::get, entry_key(match_, place)}, [self = shared_from_this(), place, tries](Answer answer) {
      --self->under_way_;
      if (!self->done_) return;
      if (answer.status == Status::failed && tries < fetch_tries) return self->fetch(place, tries + 1);
      if (answer.status != Status::ok) return self->finish(fault_of(answer, place));
      self->arrived_[place] = std::move(answer.body);
      self->go_on();
    });
  }

  void finish(Result<Journal> outcome) { std::exchange(done_, {})(std::move(outcome)); }

  ObjectStore& store_;
  std::string match_;
  std::size_t entries_;
  std::function<void(Result<Journal>)> done_;
  Journal journal_;
  std::size_t asked_ = 0;
  std::size_t under_way_ = 0;
  std::map<std::size_t, std::string> arrived_;
};

}  // namespace

std::string encode(const Entry& entry) {
  Json head{{"format", entry_format},
            {"kind", enum_names<EntryKind>.at(static_cast<std::size_t>(entry.kind))},
            {"owner", address_json(entry.owner)},
            {"interval", entry.interval.count()},
            {"from", entry.from}};
  if (!entry.taker.name.empty()) head["taker"] = address_json(entry.taker);
  const Registration& made = entry.registration;
  for (const auto& [key, text] : {std::pair{"result", &entry.result},
                                  {"level", &entry.level},
                                  {"request_key", &made.key},
                                  {"fingerprint", &made.fingerprint},
                                  {"token_key", &made.token_key}}) {
    if (!text->empty()) head[key] = *text;
  }
  return line_of(head) + '\n' + entry.bytes;
}

Result<Entry> decode_entry(std::string_view object) {
  const std::size_t end = object.find('\n');
  const Json head = Json::parse(object.substr(0, end), nullptr, false);
  if (whole_in(head, "format") > entry_format) return Error{"is from a newer release"};
  const std::optional<EntryKind> kind = enum_named<EntryKind>(text_in(head, "kind"));
  if (end == std::string_view::npos || !kind) return Error{"has an entry that is damaged"};
  Entry entry{*kind,
              address_in(field_of(head, "owner")),
              address_in(field_of(head, "taker")),
              Milliseconds(std::min<std::uint64_t>(whole_in(head, "interval"), max_store_interval.count())),
              text_in(head, "result"),
              {text_in(head, "request_key"), text_in(head, "fingerprint"), text_in(head, "token_key")},
              text_in(head, "level"),
              whole_in(head, "from"),
              std::string(object.substr(end + 1))};
  const bool is_named_well = entry.level.find_first_not_of("0123456789abcdefhms-") == std::string::npos;
  if (!is_named_well || (!entry.result.empty() && !Json::parse(entry.result, nullptr, false).is_object()))
    return Error{"has an entry that is damaged"};
  return entry;
}

Result<> Journal::add(Entry entry) {
  if (entry.from > recording.size()) return Error{fmt::format("lacks some bytes before its entry {}", entries)};
  if (entry.from + entry.bytes.size() > max_object_bytes)
    return Error{fmt::format("is over {} bytes", max_object_bytes)};
  recording.resize(entry.from);
  recording += std::exchange(entry.bytes, {});
  if (entries++ == 0) {
    registration = entry.registration;
    level = entry.level;
  }
  last = std::move(entry);
  return Done{};
}

Result<> Journal::add(std::string_view object) {
  Result<Entry> entry = decode_entry(object);
  return entry ? add(*std::move(entry)) : entry.error();
}

void fetch_journal_end(ObjectStore& store, const std::string& match, std::function<void(Result<JournalEnd>)> done) {
  const std::string folder = journal_folder(match);
  store.send({.verb = Verb::list, .key = folder, .most = 1}, [&store, folder, done = std::move(done)](Answer list) {
    if (list.status != Status::ok) return done(Error{"cannot be read: " + list.body});
    if (list.listed.empty()) return done(JournalEnd{});
    const std::string& key = list.listed.front().key;
    const auto name = io::parse_number<std::size_t>(std::string_view(key).substr(std::min(key.size(), folder.size())));
    if (!name || *name > first_entry_name) return done(Error{"has an object that is no entry: " + in_quotes(key)});
    store.send({Verb::get, key}, [place = first_entry_name - *name, done](const Answer& answer) {
      Result<Entry> last = answer.status == Status::ok ? decode_entry(answer.body) : fault_of(answer, place);
      done(last ? Result<JournalEnd>(JournalEnd{place + 1, *std::move(last)}) : last.error());
    });
  });
}

void fetch_journal(ObjectStore& store, const std::string& match, std::size_t entries,
                   std::function<void(Result<Journal>)> done) {
  std::make_shared<JournalFetch>(store, match, entries, std::move(done))->go_on();
}

}  // namespace riposte::bucket

#include "bucket/object_store.hpp"

#include <algorithm>

namespace riposte::bucket {

void ObjectStore::list_all(std::string prefix, OnAnswer on_answer, Answer so_far) {
  Request request{.verb = Verb::list, .key = prefix, .after = so_far.listed.empty() ? "" : so_far.listed.back().key};
  send(std::move(request), [this, prefix = std::move(prefix), on_answer = std::move(on_answer),
                            all = std::move(so_far)](Answer page) mutable {
    if (page.status != Status::ok) return on_answer(std::move(page));
    std::ranges::move(page.listed, std::back_inserter(all.listed));
    if (!page.has_more || page.listed.empty()) return on_answer(std::move(all));
    list_all(std::move(prefix), std::move(on_answer), std::move(all));
  });
}

void ObjectStore::create_or_get(const std::string& key, const std::string& body, OnAnswer on_answer) {
  send({Verb::create, key, body}, [this, key, body, on_answer = std::move(on_answer)](Answer created) {
    if (created.status != Status::exists) return on_answer(std::move(created));
    send({Verb::get, key}, [body, on_answer](Answer there) {
      if (there.status == Status::absent) there = {Status::failed, "an object was there, and then was not"};
      if (there.status == Status::ok && there.body != body) there.status = Status::exists;
      on_answer(std::move(there));
    });
  });
}

}  // namespace riposte::bucket

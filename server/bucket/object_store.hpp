#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace riposte::bucket {

enum class Verb : std::uint8_t {
  get,
  put,
  create,  ///< A put that is refused if the object is there.
  list,    ///< The objects whose keys start with `key`, in order.
  remove,
};
inline constexpr std::array verb_names{"get", "put", "create", "list", "delete"};

struct Request {
  Verb verb{};
  std::string key;
  std::string body;
  std::size_t most = 1000;  ///< For a list.
  std::string after;        ///< Likewise: it starts after this key.
};

enum class Status : std::uint8_t {
  ok,
  absent,
  exists,
  failed,  ///< It may have taken effect all the same, or may yet.
};

struct Listed {
  std::string key;
  std::string tag;  ///< It changes with the object's bytes.
};

struct Answer {
  Status status{};
  std::string body;  ///< If it has failed, why.
  std::vector<Listed> listed;
  bool has_more = false;
};

using OnAnswer = std::function<void(Answer)>;

/// The objects under one prefix of a bucket. It has one thread.
class ObjectStore {
 public:
  ObjectStore() = default;
  ObjectStore(const ObjectStore&) = delete;
  ObjectStore& operator=(const ObjectStore&) = delete;
  virtual ~ObjectStore() = default;

  /// `on_answer` is called later, and never once the store is being destroyed.
  virtual void send(Request request, OnAnswer on_answer) = 0;

  /// A list, with all its pages.
  void list_all(std::string prefix, OnAnswer on_answer, Answer so_far = {});

  /// A create that may have been tried before. It is `ok` if the object now has these bytes. With `exists`, the body
  /// is the object's.
  void create_or_get(const std::string& key, const std::string& body, OnAnswer on_answer);
};

}  // namespace riposte::bucket

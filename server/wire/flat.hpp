#pragma once

#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include <flatbuffers/flatbuffers.h>
#include <proto/common_generated.h>

#include "core/bytes.hpp"
#include "wire/description.hpp"

// FlatBuffers plumbing shared by messages and recordings. Only their source files include it.

namespace riposte::wire {

using Builder = flatbuffers::FlatBufferBuilder;
template <class T>
using Offset = flatbuffers::Offset<T>;

/// The bytes that may still be copied out of the buffer that this thread is reading. The verifier lets any number of
/// tables share one long string or list, and copying it for each would take memory without bound.
inline thread_local std::size_t copy_allowance = 0;

/// Past the allowance, a string or a list reads as empty.
inline bool may_copy(std::size_t bytes) {
  if (bytes > copy_allowance) return false;
  copy_allowance -= bytes;
  return true;
}

/// A buffer from outside that has been through the verifier. It reads from a copy if the bytes are not aligned,
/// since the verifier judges alignment only from the buffer's start. It does not judge that of a list's elements
/// past four bytes at all, so no schema may have a list of 8-byte values.
template <class Root>
class Verified {
 public:
  explicit Verified(ByteView bytes, const char* identifier = nullptr)
      : outer_allowance_(std::exchange(copy_allowance, most_copies * bytes.size())) {
    constexpr std::size_t shortest = 12;
    if (bytes.size() < shortest || bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return;
    const void* start = bytes.data();
    if (reinterpret_cast<std::uintptr_t>(start) % alignof(std::uint64_t) != 0) {
      aligned_.resize(bytes.size() / sizeof(std::uint64_t) + 1);
      start = std::memcpy(aligned_.data(), start, bytes.size());
    }
    // An honest table takes at least eight bytes. More visits than that mean tables shared to multiply the work.
    const auto most_tables = static_cast<flatbuffers::uoffset_t>(bytes.size() / 8 + 1);
    constexpr flatbuffers::uoffset_t deepest = 16;
    flatbuffers::Verifier verifier(static_cast<const std::uint8_t*>(start), bytes.size(), deepest, most_tables);
    if (verifier.VerifyBuffer<Root>(identifier)) root_ = flatbuffers::GetRoot<Root>(start);
  }
  Verified(const Verified&) = delete;
  Verified& operator=(const Verified&) = delete;
  ~Verified() { copy_allowance = outer_allowance_; }

  explicit operator bool() const { return root_ != nullptr; }
  const Root* operator->() const { return root_; }
  const Root& operator*() const { return *root_; }

 private:
  /// An honest writer may share a few strings.
  static constexpr std::size_t most_copies = 8;

  std::size_t outer_allowance_;
  std::vector<std::uint64_t> aligned_;
  const Root* root_ = nullptr;
};

template <class Root>
Bytes finish(Builder& builder, Offset<Root> root, const char* identifier = nullptr) {
  builder.Finish(root, identifier);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// An empty string or list is left out of the buffer, and an absent one reads as empty.

inline Offset<flatbuffers::String> put(Builder& builder, const std::string& text) {
  return text.empty() ? 0 : builder.CreateString(text);
}

template <class Scalar>
  requires std::is_arithmetic_v<Scalar>
Offset<flatbuffers::Vector<Scalar>> put(Builder& builder, const std::vector<Scalar>& values) {
  return values.empty() ? 0 : builder.CreateVector(values);
}

template <class Items, class Put>
auto put_each(Builder& builder, const Items& items, Put put_one) {
  using Element = decltype(put_one(*items.begin()));
  std::vector<Element> offsets;
  offsets.reserve(items.size());
  for (const auto& item : items) offsets.push_back(put_one(item));
  return offsets.empty() ? Offset<flatbuffers::Vector<Element>>() : builder.CreateVector(offsets);
}

inline std::string get(const flatbuffers::String* text) {
  return text == nullptr || !may_copy(text->size()) ? "" : text->str();
}

inline Bytes get(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return bytes == nullptr || !may_copy(bytes->size()) ? Bytes{} : Bytes(bytes->data(), bytes->data() + bytes->size());
}

template <class Element, class Get>
auto get_each(const flatbuffers::Vector<Element>* list, Get get_one) {
  std::vector<decltype(get_one(*list->Get(0)))> items;
  if (list == nullptr || !may_copy(list->size() * sizeof(flatbuffers::uoffset_t))) return items;
  items.reserve(list->size());
  for (const auto* item : *list) items.push_back(get_one(*item));
  return items;
}

using EventList = flatbuffers::Vector<Offset<proto::Event>>;
using NameList = flatbuffers::Vector<Offset<proto::UnitName>>;

Offset<EventList> put(Builder& builder, const std::vector<Event>& events);
Offset<NameList> put(Builder& builder, const Names& names);
Offset<proto::Description> put(Builder& builder, const Description& description);

std::vector<Event> get(const EventList* events);
Names get(const NameList* names);
Description get(const proto::Description& description);

}  // namespace riposte::wire

#pragma once

#include "wire/flat.hpp"
#include "wire/messages.hpp"

// The one message that goes both ways. Only source files include this.

namespace riposte::wire {

inline Offset<proto::CustomMessage> put_custom(Builder& b, const CustomMessage& m) {
  return proto::CreateCustomMessage(b, proto::MessageTarget{number(m.target)}, m.to, put(b, m.text), m.sender,
                                    m.dropped);
}

inline CustomMessage get_custom(const proto::CustomMessage& m) {
  return {MessageTarget{number(m.target())}, m.to(), get(m.text()), m.sender(), m.dropped()};
}

}  // namespace riposte::wire

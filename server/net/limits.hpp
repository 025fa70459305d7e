#pragma once

#include <chrono>
#include <cstddef>

namespace riposte::net {

/// Open connections on one port. Further ones wait in the system's queue. Both ports together stay under the usual
/// limit of 1,024 file descriptors.
inline constexpr std::size_t max_connections = 480;

/// Bytes in an HTTP request's header, and in its body.
inline constexpr std::size_t max_header_bytes = std::size_t{16} << 10;
inline constexpr std::size_t max_body_bytes = std::size_t{64} << 10;

/// The time allowed for each of: a request, a WebSocket handshake, the first message, and closing.
inline constexpr std::chrono::seconds handshake_time{5};

/// A peer that answers no ping for this long is gone.
inline constexpr std::chrono::seconds idle_time{30};

/// Messages that wait in each of a connection's mailboxes: four seconds' worth at the highest tick rate.
inline constexpr std::size_t max_mailbox_messages = 1024;
/// Bytes that wait there. One message may pass it, so that any pack's description can be sent.
inline constexpr std::size_t max_mailbox_bytes = std::size_t{1} << 20;

}  // namespace riposte::net

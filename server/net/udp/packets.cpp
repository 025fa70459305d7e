#include "net/udp/packets.hpp"

#include <algorithm>
#include <stdexcept>

#include <sodium.h>

namespace riposte::net {
namespace {

constexpr std::size_t word_bytes = 8;
constexpr std::size_t head_bytes = 2 * word_bytes;
static_assert(packet_overhead_bytes == head_bytes + 1 + crypto_aead_chacha20poly1305_IETF_ABYTES);
static_assert(Key{}.size() == crypto_aead_chacha20poly1305_IETF_KEYBYTES);

void start_sodium() {
  static const bool is_ready = sodium_init() >= 0;
  if (!is_ready) throw std::runtime_error("libsodium cannot start");
}

std::uint64_t word_at(Octets bytes) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < word_bytes; ++i) word |= std::uint64_t{bytes[i]} << (8 * i);
  return word;
}

void put_word(std::span<std::uint8_t> bytes, std::uint64_t word) {
  for (std::size_t i = 0; i < word_bytes; ++i) bytes[i] = static_cast<std::uint8_t>(word >> (8 * i));
}

/// The sender is part of it, so one key serves both ways and no packet can be turned back on its sender.
std::array<std::uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES> nonce_of(bool from_server, std::uint64_t number) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES> nonce{static_cast<std::uint8_t>(from_server)};
  put_word(std::span(nonce).last(word_bytes), number);
  return nonce;
}

}  // namespace

void fill_randomly(std::span<std::uint8_t> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

std::optional<std::uint64_t> id_of(Octets packet) {
  if (packet.size() < packet_overhead_bytes || packet.size() > max_packet_bytes) return std::nullopt;
  return word_at(packet);
}

Sealer::Sealer(std::uint64_t id, const Key& key, End end) : id_(id), key_(key), end_(end) { start_sodium(); }

Message Sealer::seal(PacketKind kind, Octets body, Message packet) {
  if (body.size() + packet_overhead_bytes > max_packet_bytes)
    throw std::logic_error("a message is too long for a packet");
  packet.resize(body.size() + packet_overhead_bytes);
  const std::span<std::uint8_t> secret = std::span(packet).subspan(head_bytes, body.size() + 1);
  put_word(packet, id_);
  put_word(std::span(packet).subspan(word_bytes), ++sealed_);
  secret[0] = static_cast<std::uint8_t>(kind);
  std::ranges::copy(body, secret.begin() + 1);
  crypto_aead_chacha20poly1305_ietf_encrypt(secret.data(), nullptr, secret.data(), secret.size(), packet.data(),
                                            head_bytes, nullptr, nonce_of(end_ == End::server, sealed_).data(),
                                            key_.data());
  return packet;
}

std::optional<Sealer::Opened> Sealer::open(Octets packet) {
  if (id_of(packet) != id_) return std::nullopt;
  const std::uint64_t number = word_at(packet.subspan(word_bytes));
  const bool is_newest = number > newest_;
  if (!is_newest && (newest_ - number >= window || opened_[newest_ - number])) return std::nullopt;
  thread_local std::array<std::uint8_t, max_packet_bytes> plain;
  if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, &packet[head_bytes],
                                                packet.size() - head_bytes, packet.data(), head_bytes,
                                                nonce_of(end_ == End::client, number).data(), key_.data()) != 0) {
    return std::nullopt;
  }
  if (is_newest) {
    opened_ <<= std::min<std::uint64_t>(number - newest_, window);
    newest_ = number;
  }
  opened_.set(newest_ - number);
  return Opened{PacketKind{plain.front()}, Octets(plain).subspan(1, packet.size() - packet_overhead_bytes), is_newest};
}

}  // namespace riposte::net

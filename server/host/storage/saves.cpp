#include "host/storage/saves.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "net/udp/packets.hpp"

namespace riposte::host {
namespace {

/// Its last four bytes are the version of this wrapping, which fixes all the sizes and costs here.
constexpr std::array<std::uint8_t, 12> signature{'R', 'I', 'P', 'S', 'E', 'A', 'L', 0, 1, 0, 0, 0};
constexpr std::size_t name_bytes = 8;
constexpr std::size_t salt_at = signature.size();
constexpr std::size_t nonce_at = salt_at + crypto_pwhash_argon2id_SALTBYTES;
constexpr std::size_t head_bytes = nonce_at + crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;

/// A key may be a passphrase, so guesses are made dear, but within a small container's memory.
constexpr unsigned stretch_passes = 3;
constexpr std::size_t stretch_bytes = std::size_t{16} << 20;

net::Key stretched(const std::string& key, ByteView head) {
  net::Key out{};
  const int failure = sodium_init() < 0 ? -1
                                        : crypto_pwhash(out.data(), out.size(), key.data(), key.size(), &head[salt_at],
                                                        stretch_passes, stretch_bytes, crypto_pwhash_ALG_ARGON2ID13);
  ensure(failure == 0, "there is memory to stretch a key");
  return out;
}

Result<std::span<std::uint8_t>> unsealed(std::span<std::uint8_t> save, const std::string& key) {
  const bool is_sealed =
      save.size() >= name_bytes && std::ranges::equal(save.first(name_bytes), std::span(signature).first(name_bytes));
  // Whoever gives a key counts on it to vouch for the save.
  if (is_sealed == key.empty())
    return Error{is_sealed ? "is encrypted, and no key was given" : "is not encrypted, but a key was given"};
  if (!is_sealed) return save;
  if (save.size() <= head_bytes + tag_bytes) return Error{"is cut short"};
  if (!std::ranges::equal(save.first(signature.size()), signature)) return Error{"is damaged, or from a newer release"};
  const std::span<std::uint8_t> plain = save.subspan(head_bytes, save.size() - head_bytes - tag_bytes);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, &save[head_bytes],
                                                 save.size() - head_bytes, save.data(), head_bytes, &save[nonce_at],
                                                 stretched(key, save).data()) != 0) {
    return Error{"does not open with this key, or is damaged"};
  }
  return plain;
}

/// Unpacked. It reads only the heads of the blocks, and leaves any damage to the reader.
std::uint64_t largest_block_in(ByteView file) {
  constexpr std::size_t file_head_bytes = 12;
  constexpr std::size_t packed_size_at = 1;
  constexpr std::size_t unpacked_size_at = 5;
  constexpr std::size_t frame_bytes = 17;
  std::uint64_t largest = 0;
  if (!std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).starts_with("RIPOSTE")) return largest;
  for (std::size_t at = file_head_bytes; at + frame_bytes <= file.size();) {
    const auto unpacked = little_endian_at<std::uint32_t>(file, at + unpacked_size_at);
    at += frame_bytes + little_endian_at<std::uint32_t>(file, at + packed_size_at);
    if (at <= file.size()) largest = std::max<std::uint64_t>(largest, unpacked);
  }
  return largest;
}

}  // namespace

Bytes make_save(const replay::Checkpoint& checkpoint, const std::string& key) {
  replay::Compressor compressor;
  Bytes plain = replay::to_file(replay::blocks_of(checkpoint, "they were played before the save"), compressor);
  if (key.empty()) return plain;
  Bytes sealed(head_bytes + plain.size() + tag_bytes);
  std::ranges::copy(signature, sealed.begin());
  net::fill_randomly(std::span(sealed).subspan(salt_at, head_bytes - salt_at));
  crypto_aead_xchacha20poly1305_ietf_encrypt(&sealed[head_bytes], nullptr, plain.data(), plain.size(), sealed.data(),
                                             head_bytes, nullptr, &sealed[nonce_at], stretched(key, sealed).data());
  return sealed;
}

Result<replay::Recovered> open_save(std::span<std::uint8_t> save, const std::string& key,
                                    const replay::ContentSource& source, std::uint64_t most_block_bytes) {
  const auto plain = unsealed(save, key);
  if (!plain) return plain.error();
  if (const std::uint64_t largest = largest_block_in(*plain); largest > most_block_bytes)
    return Error{
        fmt::format("has a block of {} bytes, and this server has the memory for {}", largest, most_block_bytes)};
  auto reader = replay::Reader::open(*plain);
  if (!reader) return reader.error();
  auto recovered = replay::recover(*reader, source);
  if (const std::optional<Error>& damage = reader->damage()) return *damage;
  return recovered;
}

}  // namespace riposte::host

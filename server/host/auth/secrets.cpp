#include "host/auth/secrets.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <fcntl.h>
#include <fmt/core.h>
#include <sodium.h>
#include <unistd.h>

#include "core/bytes.hpp"
#include "core/text.hpp"
#include "host/limits.hpp"
#include "io/files.hpp"
#include "net/udp/packets.hpp"

namespace riposte::host {
namespace {

namespace fs = std::filesystem;
using Digest = std::array<std::uint8_t, crypto_auth_hmacsha256_BYTES>;

std::string hex_of(ByteView bytes) {
  std::string hex(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
  hex.pop_back();
  return hex;
}

Digest digest_of(std::string_view text, std::string_view key) {
  crypto_auth_hmacsha256_state state;
  Digest digest{};
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const std::uint8_t*>(key.data()), key.size());
  crypto_auth_hmacsha256_update(&state, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  crypto_auth_hmacsha256_final(&state, digest.data());
  return digest;
}

/// It is renamed into place, so that a crash leaves a whole secret or none.
Result<> generate(const fs::path& file) {
  const std::string line = random_hex(min_secret_bytes) + '\n';
  const std::string draft = file.string() + ".new";
  unlink(draft.c_str());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  const bool is_stored = descriptor >= 0 && write(descriptor, line.data(), line.size()) == std::ssize(line) &&
                         fsync(descriptor) == 0 && rename(draft.c_str(), file.c_str()) == 0;
  const std::string cause = io::last_system_error();
  if (descriptor >= 0) close(descriptor);
  if (is_stored) return Done{};
  return Error{fmt::format("{}: cannot be written: {}", printable(file.string()), cause)};
}

Result<std::string> checked(std::string_view secret, const std::string& where) {
  const std::vector<std::string> lines = secret_lines(secret);
  const auto is_fit = [](const std::string& line) {
    return line.size() >= min_secret_bytes && line.size() <= max_secret_bytes && is_utf8(line) && !has_control(line);
  };
  if (!lines.empty() && lines.size() <= max_secret_lines && std::ranges::all_of(lines, is_fit))
    return std::string(secret);
  return Error{fmt::format("{}: must be one line of text, of from {} to {} bytes; or up to {} such lines", where,
                           min_secret_bytes, max_secret_bytes, max_secret_lines)};
}

}  // namespace

std::vector<std::string> secret_lines(std::string_view secret) {
  if (secret.find('\n') == std::string_view::npos) return {std::string(secret)};
  std::vector<std::string> lines;
  std::istringstream text{std::string(secret)};
  for (std::string line; std::getline(text, line);) {
    if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) lines.emplace_back(trimmed(line));
  }
  return lines;
}

Result<std::string> find_secret(const SecretSource& source, const fs::path& folder, const std::string& name,
                                bool may_generate) {
  if (!source.text.empty() && !source.file.empty())
    return Error{fmt::format("give --{0} or --{0}-file, but not both", name)};
  if (!source.text.empty()) return checked(source.text, "--" + name);
  const fs::path file = source.file.empty() ? folder / name : source.file;
  if (std::error_code error; source.file.empty() && may_generate && !fs::exists(file, error)) {
    if (const Result<> generated = generate(file); !generated) return generated.error();
  }
  const auto text = io::read_file(file, 2 * max_secret_lines * max_secret_bytes);
  if (!text) return Error{fmt::format("{}: {}", printable(file.string()), text.error().message)};
  const std::string_view line =
      std::string_view(*text).substr(text->starts_with(io::utf8_bom) ? io::utf8_bom.size() : 0);
  return checked(trimmed(line), printable(file.string()));
}

std::string random_hex(std::size_t bytes) {
  Bytes drawn(bytes);
  net::fill_randomly(drawn);
  return hex_of(drawn);
}

std::uint64_t random_word() {
  std::array<std::uint8_t, sizeof(std::uint64_t)> drawn{};
  net::fill_randomly(drawn);
  return little_endian_at<std::uint64_t>(drawn, 0);
}

std::string signature_of(std::string_view text, std::string_view secret) { return hex_of(digest_of(text, secret)); }

bool are_same(std::string_view first, std::string_view second) {
  // Their digests have one length, whatever theirs.
  return sodium_memcmp(digest_of(first, "").data(), digest_of(second, "").data(), Digest{}.size()) == 0;
}

}  // namespace riposte::host

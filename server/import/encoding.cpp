#include "import/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fmt/core.h>
#include <iconv.h>

#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::import {
namespace {

using namespace std::string_view_literals;

class Converter {
 public:
  explicit Converter(const std::string& from) : handle_(iconv_open("UTF-8", from.c_str())) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(handle_);
  }

  bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  /// False if it stopped at bytes that are not of its encoding.
  bool append(std::string bytes, std::string& text) {
    char* next = bytes.data();
    std::array<char, 1 << 16> chunk{};
    for (std::size_t left = bytes.size(); left > 0;) {
      char* end = chunk.data();
      std::size_t room = chunk.size();
      const bool failed = iconv(handle_, &next, &left, &end, &room) == std::string::npos && errno != E2BIG;
      text.append(chunk.data(), end);
      if (failed) return false;
    }
    return true;
  }

 private:
  iconv_t handle_;
};

Result<Decoded> convert(const std::string& bytes, const std::string& from) {
  Converter converter(from);
  if (!converter.is_open()) return Error{fmt::format("cannot be read as {}, which this system lacks", printable(from))};
  Decoded decoded;
  if (!converter.append(bytes, decoded.text)) {
    return Error{
        fmt::format("is not {} text, from line {} on", printable(from), std::ranges::count(decoded.text, '\n') + 1)};
  }
  if (decoded.text.starts_with(io::utf8_bom)) decoded.text.erase(0, io::utf8_bom.size());
  return decoded;
}

/// By its mark; or for UTF-16 without one, by the zero halves of its ASCII. Empty if it is not wide.
std::string wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros.at(i % 2) += start[i] == '\0' ? 1U : 0U;
  if (std::max(zeros[0], zeros[1]) * 16 <= start.size()) return "";
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

bool is_high(char byte) { return (byte & 0x80) != 0; }

/// What the runs of bytes past ASCII look like.
struct Runs {
  std::size_t count = 0;
  std::size_t odd = 0;
  std::size_t longest = 0;
  std::size_t utf8 = 0;
};

Runs runs_in(std::string_view bytes) {
  Runs runs;
  for (const auto* start = std::ranges::find_if(bytes, is_high); start != bytes.end();) {
    const std::string_view run(start, std::find_if_not(start, bytes.end(), is_high));
    ++runs.count;
    runs.odd += run.size() % 2;
    runs.longest = std::max(runs.longest, run.size());
    runs.utf8 += is_utf8(run) ? 1U : 0U;
    start = std::find_if(run.end(), bytes.end(), is_high);
  }
  return runs;
}

/// Chinese comes in runs of pairs of high bytes. Western words never have four accents in a row, and their lone
/// accents soon break GBK's pairs. Runs that are good UTF-8 mean a damaged file, or one of two encodings.
Result<Decoded> guess(const std::string& bytes) {
  const Runs runs = runs_in(bytes);
  const bool is_gbk = static_cast<bool>(convert(bytes, "GBK"));
  const bool looks_chinese = is_gbk && runs.longest >= 4 && runs.odd * 8 <= runs.count && runs.utf8 * 2 < runs.count;
  const bool looks_western = !is_gbk && runs.longest < 4 && runs.utf8 == 0;
  if (!looks_chinese && !looks_western) {
    return Error{
        "is not UTF-8, and its encoding cannot be told; save it as CSV UTF-8, or give one such as --encoding gbk or "
        "--encoding windows-1252"};
  }
  const std::string encoding = looks_chinese ? "GBK" : "Windows-1252";
  Result<Decoded> decoded = convert(bytes, encoding);
  if (decoded) decoded->guess = encoding;
  return decoded;
}

/// Some Chinese words in GBK are also good UTF-8, of letters of two bytes. Chinese in UTF-8 takes three.
bool may_be_gbk(const std::string& utf8) {
  return std::ranges::none_of(utf8, [](char byte) { return (byte & 0xE0) == 0xE0; }) && convert(utf8, "GBK");
}

/// Of a phonetic or a rare alphabet, and not of Latin, Greek, Russian, Hebrew or Arabic.
bool starts_rare_letter(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return (code >= 0xC7 && code <= 0xCD) || (code >= 0xD2 && code <= 0xD6) || (code >= 0xDC && code <= 0xDF);
}

}  // namespace

Result<Decoded> decode(std::string bytes, const std::string& encoding) {
  if (const std::string wide = wide_encoding(bytes); !wide.empty()) return convert(bytes, wide);
  if (bytes.find('\0') != std::string::npos) return Error{"is not text"};
  if (bytes.starts_with(io::utf8_bom)) return convert(bytes, "UTF-8");
  if (!is_utf8(bytes)) return encoding.empty() ? guess(bytes) : convert(bytes, encoding);
  const bool names_gbk = ascii_lower(encoding).starts_with("gb") || ascii_lower(encoding) == "cp936";
  if (names_gbk && may_be_gbk(bytes)) return convert(bytes, encoding);
  const bool is_doubtful = encoding.empty() && std::ranges::any_of(bytes, starts_rare_letter) && may_be_gbk(bytes);
  return Decoded{std::move(bytes), is_doubtful ? "UTF-8" : ""};
}

bool is_encoding(const std::string& name) {
  // After a slash, iconv takes options that drop what it cannot read.
  return !name.empty() && name.find('/') == std::string::npos && Converter(name).is_open();
}

std::string marked_as_utf8(const std::string& text) {
  return std::ranges::any_of(text, is_high) ? std::string(io::utf8_bom) + text : text;
}

}  // namespace riposte::import

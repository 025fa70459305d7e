#include "import/sheets/encoding.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/core.h>
#include <iconv.h>

#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::import {
namespace {

using namespace std::string_view_literals;

/// Longer marks come before those that they start with.
constexpr std::array<std::pair<std::string_view, const char*>, 5> byte_order_marks{{{io::utf8_bom, "UTF-8"},
                                                                                    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                                    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                                    {"\xFF\xFE", "UTF-16LE"},
                                                                                    {"\xFE\xFF", "UTF-16BE"}}};

/// Null if iconv does not know the encoding.
std::unique_ptr<void, int (*)(iconv_t)> open_iconv(const std::string& from) {
  iconv_t handle = iconv_open("UTF-8", from.c_str());
  return {reinterpret_cast<std::intptr_t>(handle) == -1 ? nullptr : handle, iconv_close};
}

Result<std::string> to_utf8(std::string bytes, const std::string& from) {
  const auto converter = open_iconv(from);
  if (!converter) return Error{fmt::format("cannot be read as {}, which this system lacks", printable(from))};
  std::string text(4 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  const bool failed = iconv(converter.get(), &in, &in_left, &out, &out_left) == std::string::npos;
  text.resize(text.size() - out_left);
  if (failed)
    return Error{fmt::format("is not {} text, from line {} on", printable(from), std::ranges::count(text, '\n') + 1)};
  return text;
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

}  // namespace

Result<std::string> decode(std::string bytes, const std::string& encoding) {
  for (const auto& [mark, name] : byte_order_marks) {
    if (bytes.starts_with(mark)) return to_utf8(bytes.substr(mark.size()), name);
  }
  if (!is_utf8(bytes) || bytes.find('\0') != std::string::npos) {
    if (!encoding.empty()) return to_utf8(std::move(bytes), encoding);
    return Error{
        "is not UTF-8 text; save it as CSV UTF-8, or say what it is with --encoding: gb18030 or big5 for Chinese, "
        "cp932 for Japanese, cp949 for Korean, windows-1252 for Western or windows-1250 for Central European "
        "Windows files, or windows-1251 for Cyrillic ones"};
  }
  if (encoding.empty() || is_ascii(bytes)) return bytes;
  // Taking either reading in silence would sometimes garble a name.
  if (const Result<std::string> other = to_utf8(bytes, encoding); other && *other != bytes) {
    return Error{fmt::format("could be UTF-8 or, as --encoding says, {}; save it as CSV UTF-8, with a byte order mark",
                             printable(encoding))};
  }
  return bytes;
}

bool is_encoding(const std::string& name) {
  // After a slash, iconv takes options that drop what it cannot read.
  return !name.empty() && name.find('/') == std::string::npos && open_iconv(name) != nullptr;
}

std::string marked_as_utf8(const std::string& text) { return is_ascii(text) ? text : std::string(io::utf8_bom) + text; }

}  // namespace riposte::import

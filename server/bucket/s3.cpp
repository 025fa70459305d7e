#include "bucket/s3.hpp"

#include <array>
#include <optional>
#include <thread>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <curl/curl.h>
#include <fmt/format.h>
#include <pugixml.hpp>
#include <sodium.h>

#include "core/text.hpp"

namespace riposte::bucket {
namespace {

std::string sha256_of(std::string_view bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string in_query(const std::string& text) { return boost::urls::encode(text, boost::urls::unreserved_chars); }
std::string in_path(const std::string& text) { return replaced(in_query(text), "%2F", "/"); }

std::size_t take_bytes(const char* bytes, std::size_t /*one*/, std::size_t count, void* place) {
  auto& body = *static_cast<std::string*>(place);
  if (body.size() + count > max_object_bytes) return 0;
  body.append(bytes, count);
  return count;
}

CURLM* new_multi() {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURLM* multi = started == CURLE_OK ? curl_multi_init() : nullptr;
  ensure(multi != nullptr, "libcurl starts");
  // Left to itself, it would close most connections as soon as few requests are under way.
  curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, 256L);
  return multi;
}

Answer read_listing(const std::string& xml, std::size_t prefix_bytes) {
  pugi::xml_document document;
  document.load_buffer(xml.data(), xml.size());
  const pugi::xml_node result = document.child("ListBucketResult");
  if (!result) return {Status::failed, "its answer is not a list of objects"};
  Answer answer{.has_more = result.child("IsTruncated").text().as_bool()};
  for (const pugi::xml_node& each : result.children("Contents")) {
    const std::string_view key = each.child_value("Key");
    if (key.size() > prefix_bytes)
      answer.listed.push_back({std::string(key.substr(prefix_bytes)), each.child_value("ETag")});
  }
  return answer;
}

}  // namespace

struct S3::Transfer {
  Request request;
  OnAnswer on_answer;
  std::string received;
  std::array<char, CURL_ERROR_SIZE> fault{};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{curl_easy_init(), curl_easy_cleanup};

  void add_header(const std::string& line) { headers.reset(curl_slist_append(headers.release(), line.c_str())); }
  template <class Value>
  void set(CURLoption option, Value value) const {
    curl_easy_setopt(easy.get(), option, value);
  }
};

S3::S3(S3Options options, Observer observer)
    : options_(std::move(options)), observer_(std::move(observer)), multi_(new_multi()) {}

S3::~S3() {
  for (const auto& entry : transfers_) curl_multi_remove_handle(multi_, entry.first);
  transfers_.clear();
  curl_multi_cleanup(multi_);
}

std::string S3::url_of(const Request& request) const {
  // Amazon's certificate does not cover a bucket with a dot in its name as a host.
  std::string base = options_.endpoint + '/' + options_.bucket;
  if (options_.endpoint.empty()) {
    base = options_.bucket.find('.') == std::string::npos
               ? fmt::format("https://{}.s3.{}.amazonaws.com", options_.bucket, options_.region)
               : fmt::format("https://s3.{}.amazonaws.com/{}", options_.region, options_.bucket);
  }
  if (request.verb != Verb::list) return base + '/' + in_path(options_.prefix + request.key);
  // This libcurl signs a query as it stands, so its keys must be in order.
  return fmt::format("{}/?list-type=2&max-keys={}&prefix={}{}", base, request.most,
                     in_query(options_.prefix + request.key),
                     request.after.empty() ? "" : "&start-after=" + in_query(options_.prefix + request.after));
}

void S3::send(Request request, OnAnswer on_answer) {
  auto made = std::make_unique<Transfer>(Transfer{std::move(request), std::move(on_answer)});
  Transfer& transfer = *made;
  ensure(transfer.easy != nullptr, "there is memory for a request");
  const Verb verb = transfer.request.verb;
  const std::string& body = transfer.request.body;
  transfer.add_header("x-amz-content-sha256: " + sha256_of(body));
  if (!options_.session_token.empty()) transfer.add_header("x-amz-security-token: " + options_.session_token);
  if (verb == Verb::create) transfer.add_header("If-None-Match: *");
  if (verb == Verb::put || verb == Verb::create) {
    transfer.add_header("Content-Type: application/octet-stream");
    transfer.set(CURLOPT_CUSTOMREQUEST, "PUT");
    transfer.set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    transfer.set(CURLOPT_POSTFIELDS, body.data());
  }
  if (verb == Verb::remove) transfer.set(CURLOPT_CUSTOMREQUEST, "DELETE");
  // What a get will bring is not known, so it has time for as long as bytes keep coming.
  const long patience = request_patience.count();
  if (verb != Verb::get)
    transfer.set(CURLOPT_TIMEOUT_MS, patience + static_cast<long>(1000 * body.size() / least_bytes_a_second));
  transfer.set(CURLOPT_CONNECTTIMEOUT_MS, patience);
  transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  transfer.set(CURLOPT_LOW_SPEED_TIME, patience / 1000);
  transfer.set(CURLOPT_URL, url_of(transfer.request).c_str());
  transfer.set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:s3", options_.region).c_str());
  transfer.set(CURLOPT_USERNAME, options_.access_key.c_str());
  transfer.set(CURLOPT_PASSWORD, options_.secret_key.c_str());
  if (!options_.trusted.empty()) transfer.set(CURLOPT_CAINFO, options_.trusted.c_str());
  transfer.set(CURLOPT_HTTPHEADER, transfer.headers.get());
  transfer.set(CURLOPT_NOSIGNAL, 1L);
  transfer.set(CURLOPT_ERRORBUFFER, transfer.fault.data());
  transfer.set(CURLOPT_WRITEFUNCTION, &take_bytes);
  transfer.set(CURLOPT_WRITEDATA, &transfer.received);
  curl_multi_add_handle(multi_, transfer.easy.get());
  transfers_.emplace(transfer.easy.get(), std::move(made));
}

Answer S3::answer_of(Transfer& transfer, int code) const {
  if (code != CURLE_OK)
    return {Status::failed,
            transfer.fault[0] != 0 ? transfer.fault.data() : curl_easy_strerror(static_cast<CURLcode>(code))};
  long status = 0;
  curl_easy_getinfo(transfer.easy.get(), CURLINFO_RESPONSE_CODE, &status);
  const Verb verb = transfer.request.verb;
  if (status / 100 == 2)
    return verb == Verb::list ? read_listing(transfer.received, options_.prefix.size())
                              : Answer{Status::ok, std::move(transfer.received)};
  if (status == 412 && verb == Verb::create) return {Status::exists};
  pugi::xml_document document;
  document.load_buffer(transfer.received.data(), transfer.received.size());
  const std::string_view cause = document.child("Error").child_value("Code");
  if (status == 404 && cause == "NoSuchKey" && verb != Verb::put && verb != Verb::create)
    return {verb == Verb::get ? Status::absent : Status::ok};
  return {Status::failed,
          printable(fmt::format("it answered {} {}: {}", status, cause,
                                std::string_view(document.child("Error").child_value("Message")).substr(0, 200)))};
}

void S3::run(Milliseconds longest) {
  int count = 0;
  curl_multi_poll(multi_, nullptr, 0, static_cast<int>(longest.count()), nullptr);
  curl_multi_perform(multi_, &count);
  while (const CURLMsg* message = curl_multi_info_read(multi_, &count)) {
    const CURLcode code = message->data.result;
    const std::unique_ptr<Transfer> transfer = std::move(transfers_.extract(message->easy_handle).mapped());
    curl_multi_remove_handle(multi_, transfer->easy.get());
    Answer answer = answer_of(*transfer, code);
    if (observer_) observer_(transfer->request.verb, transfer->request.body.size(), answer);
    transfer->on_answer(std::move(answer));
  }
}

void S3::wake() { curl_multi_wakeup(multi_); }

Answer S3::wait_for(const std::function<void(OnAnswer)>& start) {
  const auto answer = std::make_shared<std::optional<Answer>>();
  start([answer](Answer given) { *answer = std::move(given); });
  while (!answer->has_value()) run(retry_pause);
  return std::move(*answer).value_or(Answer{});
}

Answer S3::ask(const Request& request) {
  constexpr int tries = 3;
  for (int tried = 1;; ++tried) {
    Answer answer = wait_for([&](OnAnswer done) {
      request.verb == Verb::list ? list_all(request.key, std::move(done)) : send(request, std::move(done));
    });
    if (answer.status != Status::failed || tried == tries) return answer;
    std::this_thread::sleep_for(retry_pause);
  }
}

Result<> check_store(S3& store, const std::string& name) {
  const std::string key = "trials/" + name;
  const Answer first = store.ask({Verb::create, key, "first"});
  if (first.status == Status::failed) return Error{"cannot be written to: " + first.body};
  const Answer second = store.ask({Verb::create, key, "second"});
  const Answer read = store.ask({Verb::get, key});
  const Answer listed = store.ask({Verb::list, key});
  const Answer removed = store.ask({Verb::remove, key});
  for (const auto& [answer, what] :
       {std::pair{&second, "written to"}, {&read, "read"}, {&listed, "listed"}, {&removed, "deleted from"}}) {
    if (answer->status == Status::failed) return Error{fmt::format("cannot be {}: {}", what, answer->body)};
  }
  if (second.status != Status::exists || read.body != "first")
    return Error{"ignores If-None-Match, and so would let two servers own one match"};
  if (listed.listed.empty()) return Error{"does not list an object that it has just stored"};
  return Done{};
}

}  // namespace riposte::bucket

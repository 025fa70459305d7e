#include <fstream>
#include <sstream>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/websocket/upgrade.hpp"

namespace riposte::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::size_t file_chunk_bytes = std::size_t{64} << 10;

/// One HTTP request and its response.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Stream stream, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot)
      : stream_(std::move(stream)),
        deadline_(stream_.get_executor()),
        service_(std::move(service)),
        pending_slot_(std::move(pending_slot)) {}

  void start() {
    parser_.header_limit(max_header_bytes);
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
    pending_slot_->drop = [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->stream_.close();
    };
    allow(handshake_time);
    stream_.accept([self = shared_from_this()](const error_code& failure) {
      if (failure) return;
      http::async_read_header(self->stream_, self->buffer_, self->parser_,
                              [self](const error_code& error, std::size_t bytes) {
                                // Beast holds the first line and the fields to the limit apart.
                                self->on_header(!error && bytes > max_header_bytes ? http::error::header_limit : error);
                              });
    });
  }

 private:
  void allow(Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](const error_code& error) {
      if (const auto self = weak.lock(); self && !error) self->stream_.close();
    });
  }

  /// Whether there is a fault, which it then answers.
  bool refuses(const error_code& error) {
    if (error == http::error::header_limit) {
      respond({431, "the request's header is too large\n"});
    } else if (error == http::error::body_limit) {
      respond({413, "the request's body is over " + std::to_string(body_limit_) + " bytes\n"});
    } else if (error && error != http::error::end_of_stream) {
      respond({400, "the request is not valid HTTP\n"});
    }
    return static_cast<bool>(error);
  }

  void on_header(const error_code& error) {
    if (refuses(error)) return;
    const auto& message = parser_.get();
    is_head_ = message.method() == http::verb::head;
    request_ = {is_head_ ? "GET" : std::string(message.method_string()), std::string(message.target())};
    for (const auto& field : message) request_.headers.emplace_back(field.name_string(), field.value());
    if (service_->on_connection && request_.path() == "/" && boost::beast::websocket::is_upgrade(message)) {
      if (std::optional<Response> refusal = refusal_of_upgrade(request_)) return respond(*std::move(refusal));
      return upgrade(std::move(stream_), request_, std::move(service_), std::move(pending_slot_));
    }
    if (service_->vet) {
      auto verdict = service_->vet(request_);
      if (auto* refusal = std::get_if<Response>(&verdict)) return respond(std::move(*refusal));
      const BodyLimit& limit = std::get<BodyLimit>(verdict);
      body_limit_ = limit.bytes;
      if (!limit.folder.empty()) request_.body_file = std::make_shared<BodyFile>(limit.folder);
    }
    if (parser_.content_length().value_or(0) > body_limit_) return static_cast<void>(refuses(http::error::body_limit));
    parser_.body_limit(body_limit_);
    if (body_limit_ > max_body_bytes) {
      pending_slot_.reset();
      allow(transfer_time);
    }
    if (!boost::beast::iequals(request_.header("expect"), "100-continue")) return read_body();
    write("HTTP/1.1 100 Continue\r\n\r\n", &Exchange::read_body);
  }

  void read_body() {
    if (parser_.is_done()) return hand_over();
    // Beast reads no more at a time than the buffer has room for.
    buffer_.reserve(max_body_bytes);
    http::async_read_some(stream_, buffer_, parser_, [self = shared_from_this()](const error_code& error, std::size_t) {
      if (self->refuses(error)) return;
      if (BodyFile* file = self->request_.body_file.get()) file->append(std::exchange(self->parser_.get().body(), {}));
      self->read_body();
    });
  }

  void hand_over() {
    request_.body = std::move(parser_.get().body());
    service_->on_request(std::move(request_), [self = shared_from_this(),
                                               executor = stream_.get_executor()](Response response) {
      asio::post(executor, [self, response = std::move(response)]() mutable { self->respond(std::move(response)); });
    });
  }

  void respond(Response response) {
    if (!response.file.empty()) {
      file_.open(response.file, std::ios::binary);
      if (!file_) response = {404, "the file is gone\n"};
    }
    file_left_ = static_cast<std::size_t>(response.file_to - response.file_from);
    file_.seekg(static_cast<std::streamoff>(response.file_from));
    http::response<http::empty_body> head;
    head.result(response.status);
    head.set(http::field::content_type, response.content_type);
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) head.set(name, value);
    head.keep_alive(false);
    if (response.status != 304 && response.status != 204 && !response.more)
      head.content_length(response.body.size() + file_left_ + response.tail.size());
    std::ostringstream text;
    text << head.base();
    if (is_head_) file_left_ = 0;
    if (!is_head_) tail_ = std::move(response.tail);
    if (!is_head_) body_ = std::move(response.body);
    if (!is_head_) more_ = std::move(response.more);
    write(text.str() + next_of_body(), &Exchange::write_rest);
  }

  std::string next_of_body() {
    std::string chunk = body_.substr(body_written_, file_chunk_bytes);
    body_written_ += chunk.size();
    return chunk;
  }

  void write(std::string bytes, void (Exchange::*then)()) {
    if (!pending_slot_) allow(transfer_time);
    outgoing_ = std::move(bytes);
    asio::async_write(stream_, asio::buffer(outgoing_),
                      [self = shared_from_this(), then](const error_code& error, std::size_t) {
                        if (!error) ((*self).*then)();
                      });
  }

  void write_rest() {
    // A model takes long on a slow link, so the time is allowed for each part.
    allow(transfer_time);
    if (body_written_ < body_.size()) return write(next_of_body(), &Exchange::write_rest);
    std::string chunk(std::min(file_left_, file_chunk_bytes), '\0');
    file_left_ -= chunk.size();
    if (!chunk.empty() && file_.read(chunk.data(), std::ssize(chunk)))
      return write(std::move(chunk), &Exchange::write_rest);
    if (chunk.empty() && !tail_.empty()) return write(std::exchange(tail_, {}), &Exchange::write_rest);
    if (more_) return ask_for_more();
    error_code ignored;
    stream_.next_layer().shutdown(Stream::Socket::shutdown_send, ignored);
    allow(handshake_time);
    discard_rest();
  }

  void ask_for_more() {
    more_([self = shared_from_this(), executor = stream_.get_executor()](std::string text) mutable {
      // Only the loop's own thread may let go of the last share of a connection.
      asio::post(executor, [self = std::move(self), text = std::move(text)]() mutable {
        if (text.empty()) self->more_ = {};
        self->write(std::move(text), &Exchange::write_rest);
      });
    });
  }

  /// Closing with bytes unread would reset the connection, and could take the response with it.
  void discard_rest() {
    stream_.next_layer().async_read_some(buffer_.prepare(max_header_bytes),
                                         [self = shared_from_this()](const error_code& error, std::size_t) {
                                           if (!error) self->discard_rest();
                                         });
  }

  Stream stream_;
  asio::steady_timer deadline_;
  ServiceShare service_;
  std::shared_ptr<PendingSlot> pending_slot_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  std::size_t body_limit_ = max_body_bytes;
  Request request_;
  bool is_head_ = false;
  std::string outgoing_;
  std::string body_;
  std::size_t body_written_ = 0;
  std::ifstream file_;
  std::size_t file_left_ = 0;
  std::string tail_;
  decltype(Response::more) more_;
};

}  // namespace

std::string_view Request::header(std::string_view name) const {
  const auto found =
      std::ranges::find_if(headers, [&](const auto& field) { return boost::beast::iequals(field.first, name); });
  return found == headers.end() ? std::string_view() : found->second;
}

void serve_http(Stream stream, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot) {
  std::make_shared<Exchange>(std::move(stream), std::move(service), std::move(pending_slot))->start();
}

}  // namespace riposte::net

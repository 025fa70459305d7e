#include "net/http/fetch.hpp"

#include <array>
#include <sstream>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "net/stream.hpp"

namespace riposte::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

class Call : public std::enable_shared_from_this<Call> {
 public:
  Call(Stream stream, std::string outgoing, std::function<void(Fetched)> done, ReadBody read_body)
      : stream_(std::move(stream)),
        deadline_(stream_.get_executor()),
        outgoing_(std::move(outgoing)),
        done_(std::move(done)),
        read_body_(std::move(read_body)) {}

  void start(const Url& url, Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](const error_code& error) {
      if (!error) self->finish({0, "there was no answer in time"});
    });
    stream_.connect(url, [self = shared_from_this()](const error_code& failure) {
      if (failure) return self->finish({0, failure.message()});
      asio::async_write(self->stream_, asio::buffer(self->outgoing_), [self](const error_code& error, std::size_t) {
        if (error) return self->finish({0, error.message()});
        self->read();
      });
    });
  }

 private:
  using Parser = http::response_parser<http::buffer_body>;

  void read() {
    parser_ = std::make_unique<Parser>();
    parser_->skip(!read_body_);
    parser_->header_limit(max_answer_header_bytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](const error_code& error, std::size_t bytes) {
                              // Beast holds the first line and the fields to the limit apart.
                              self->on_header(bytes > max_answer_header_bytes ? http::error::header_limit : error);
                            });
  }

  void on_header(const error_code& error) {
    if (error) return finish({0, error.message()});
    const Fetched fetched{parser_->get().result_int()};
    // Such as 100 Continue and 103 Early Hints, which the real answer follows.
    if (fetched.status / 100 == 1) return read();
    if (!read_body_ || !fetched.is_success()) return finish(fetched);
    deadline_.cancel();
    read_more();
  }

  void read_more() {
    if (parser_->is_done()) return finish({0, "its answer ended"});
    parser_->get().body().data = part_.data();
    parser_->get().body().size = part_.size();
    http::async_read_some(
        stream_, buffer_, *parser_, [self = shared_from_this()](const error_code& error, std::size_t) {
          if (error && error != http::error::need_buffer) return self->finish({0, error.message()});
          if (!self->read_body_({self->part_.data(), self->part_.size() - self->parser_->get().body().size}))
            return self->finish({0, "its answer was refused"});
          self->read_more();
        });
  }

  void finish(Fetched fetched) {
    deadline_.cancel();
    stream_.close();
    if (done_) std::exchange(done_, nullptr)(std::move(fetched));
  }

  Stream stream_;
  asio::steady_timer deadline_;
  std::string outgoing_;
  std::function<void(Fetched)> done_;
  ReadBody read_body_;
  boost::beast::flat_buffer buffer_;
  std::unique_ptr<Parser> parser_;
  std::array<char, 4096> part_{};
};

}  // namespace

void fetch(Loop& loop, const Url& url, std::shared_ptr<TlsContext> tls, const Request& request, Clock::duration time,
           std::function<void(Fetched)> done, ReadBody read_body) {
  http::request<http::empty_body> head;
  head.method_string(request.method);
  head.target(url.target);
  head.set(http::field::host, url.authority());
  for (const auto& [name, value] : request.headers) head.set(name, value);
  head.keep_alive(false);
  head.content_length(request.body.size());
  std::ostringstream text;
  text << head.base() << request.body;
  std::make_shared<Call>(Stream(Stream::Socket(loop.context()), std::move(tls)), text.str(), std::move(done),
                         std::move(read_body))
      ->start(url, time);
}

}  // namespace riposte::net

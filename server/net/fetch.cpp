#include "net/fetch.hpp"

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
  Call(Stream stream, std::string outgoing, std::function<void(Fetched)> done)
      : stream_(std::move(stream)),
        deadline_(stream_.get_executor()),
        outgoing_(std::move(outgoing)),
        done_(std::move(done)) {}

  void start(const Url& url, Clock::duration time) {
    parser_.skip(true);
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](const error_code&) {
      self->finish({0, "there was no answer in time"});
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
  void read() {
    http::async_read_header(
        stream_, buffer_, parser_, [self = shared_from_this()](const error_code& error, std::size_t) {
          self->finish(error ? Fetched{0, error.message()} : Fetched{self->parser_.get().result_int()});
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
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::empty_body> parser_;
};

}  // namespace

void fetch(Loop& loop, const Url& url, std::shared_ptr<TlsContext> tls, const Request& request, Clock::duration time,
           std::function<void(Fetched)> done) {
  http::request<http::empty_body> head;
  head.method_string(request.method);
  head.target(url.target);
  head.set(http::field::host, url.authority());
  for (const auto& [name, value] : request.headers) head.set(name, value);
  head.keep_alive(false);
  head.content_length(request.body.size());
  std::ostringstream text;
  text << head.base() << request.body;
  std::make_shared<Call>(Stream(Stream::Socket(loop.context()), std::move(tls)), text.str(), std::move(done))
      ->start(url, time);
}

}  // namespace riposte::net

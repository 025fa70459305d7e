#include "bench/delaying_proxy.hpp"

#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

namespace riposte::bench {

namespace asio = boost::asio;
using asio::ip::tcp;
using asio::ip::udp;
using boost::system::error_code;
using Steady = std::chrono::steady_clock;

class DelayingProxy::Carrier {
 public:
  Carrier(std::uint16_t server_port, test::Weather weather) : server_port_(server_port), weather_(weather) {
    accept();
    read_from_clients();
    thread_ = std::thread([this] { context_.run(); });
  }
  Carrier(const Carrier&) = delete;
  Carrier& operator=(const Carrier&) = delete;
  ~Carrier() {
    context_.stop();
    thread_.join();
  }

  std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

 private:
  using Buffer = std::array<std::uint8_t, 16'384>;

  /// One direction of a TCP connection.
  struct Pipe {
    std::shared_ptr<tcp::socket> from;
    std::shared_ptr<tcp::socket> to;
    Steady::time_point clear;
    Buffer buffer{};
  };
  /// One client's packets go on from a socket of their own, so that the server's answers can be told apart.
  struct Path {
    udp::socket socket;
    Buffer buffer{};
  };

  Steady::time_point arrival() {
    const std::int64_t most = std::int64_t{weather_.round_trip_ms} * 500;
    return Steady::now() + std::chrono::microseconds(
                               most - dice_.between(0, std::min<std::int64_t>(most, weather_.jitter_ms * 1000LL)));
  }

  void at(Steady::time_point due, std::function<void()> work) {
    auto timer = std::make_shared<asio::steady_timer>(context_, due);
    timer->async_wait([timer, work = std::move(work)](const error_code&) { work(); });
  }

  void accept() {
    acceptor_.async_accept([this](const error_code& error, tcp::socket accepted) {
      if (error) return;
      const auto client = std::make_shared<tcp::socket>(std::move(accepted));
      const auto server = std::make_shared<tcp::socket>(context_);
      server->connect({loopback_, server_port_});
      for (const auto& socket : {client, server}) socket->set_option(tcp::no_delay(true));
      pump(std::make_shared<Pipe>(Pipe{client, server}));
      pump(std::make_shared<Pipe>(Pipe{server, client}));
      accept();
    });
  }

  void pump(const std::shared_ptr<Pipe>& pipe) {
    pipe->from->async_read_some(asio::buffer(pipe->buffer), [this, pipe](const error_code& error, std::size_t size) {
      pipe->clear = std::max(pipe->clear + std::chrono::microseconds(1), arrival());
      at(pipe->clear, [pipe, bytes = Bytes(pipe->buffer.data(), pipe->buffer.data() + size)] {
        error_code closed;
        asio::write(*pipe->to, asio::buffer(bytes), closed);
        if (bytes.empty()) pipe->to->shutdown(tcp::socket::shutdown_send, closed);
      });
      if (!error) pump(pipe);
    });
  }

  void forward(udp::socket& by, const udp::endpoint& to, const Buffer& buffer, std::size_t size) {
    if (dice_.between(1, 100) <= weather_.loss_percent) return;
    at(arrival(), [&by, to, bytes = Bytes(buffer.data(), buffer.data() + size)] {
      error_code lost;
      by.send_to(asio::buffer(bytes), to, 0, lost);
    });
  }

  void read_from_clients() {
    packets_.async_receive_from(asio::buffer(buffer_), sender_, [this](const error_code& error, std::size_t size) {
      if (error) return;
      if (!paths_.contains(sender_))
        read_from_server(sender_, paths_.emplace(sender_, Path{udp::socket(context_, {loopback_, 0})}).first->second);
      forward(paths_.at(sender_).socket, {loopback_, server_port_}, buffer_, size);
      read_from_clients();
    });
  }

  void read_from_server(const udp::endpoint& client, Path& path) {
    path.socket.async_receive(asio::buffer(path.buffer),
                              [this, client, &path](const error_code& error, std::size_t size) {
                                if (error) return;
                                forward(packets_, client, path.buffer, size);
                                read_from_server(client, path);
                              });
  }

  std::uint16_t server_port_;
  test::Weather weather_;
  test::Dice dice_{1};
  asio::io_context context_;
  asio::ip::address loopback_ = asio::ip::address_v4::loopback();
  tcp::acceptor acceptor_{context_, {loopback_, 0}};
  udp::socket packets_{context_, {loopback_, port()}};
  udp::endpoint sender_;
  Buffer buffer_{};
  std::map<udp::endpoint, Path> paths_;
  std::thread thread_;
};

DelayingProxy::DelayingProxy(std::uint16_t server_port, test::Weather weather)
    : carrier_(std::make_unique<Carrier>(server_port, weather)) {}
DelayingProxy::~DelayingProxy() = default;

std::uint16_t DelayingProxy::port() const { return carrier_->port(); }

}  // namespace riposte::bench

#include "net/loop.hpp"

#include <csignal>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace riposte::net {

namespace asio = boost::asio;

struct Loop::State {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> guard{context.get_executor()};
  std::unique_ptr<asio::signal_set> signals;
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

void Loop::run() { state_->context.run(); }

void Loop::run_for(Clock::duration limit) {
  state_->context.restart();
  state_->context.run_for(limit);
}

void Loop::poll() { state_->context.poll(); }
bool Loop::poll_one() { return state_->context.poll_one() > 0; }
void Loop::wait(Clock::time_point deadline) { state_->context.run_one_until(deadline); }
void Loop::post(std::function<void()> work) { asio::post(state_->context, std::move(work)); }
void Loop::stop() { state_->context.stop(); }

void Loop::finish() {
  post([this] {
    state_->guard.reset();
    if (state_->signals) state_->signals->cancel();
  });
}

void Loop::catch_signals(std::function<void(int)> on_signal) {
  if (!state_->signals) state_->signals = std::make_unique<asio::signal_set>(state_->context, SIGINT, SIGTERM);
  state_->signals->async_wait([on_signal = std::move(on_signal)](const boost::system::error_code& error, int signal) {
    if (!error) on_signal(signal);
  });
}

asio::io_context& Loop::context() { return state_->context; }

struct Timer::State {
  asio::steady_timer timer;
  std::shared_ptr<std::function<void()>> work;
};

Timer::Timer(Loop& loop) : state_(std::make_unique<State>(State{asio::steady_timer(loop.context())})) {}
Timer::~Timer() = default;

void Timer::at(Clock::time_point deadline, std::function<void()> work) {
  state_->work = std::make_shared<std::function<void()>>(std::move(work));
  again_at(deadline);
}

void Timer::again_at(Clock::time_point deadline) {
  state_->timer.expires_at(deadline);
  state_->timer.async_wait([work = state_->work](const boost::system::error_code& error) {
    if (!error) (*work)();
  });
}

void Timer::cancel() { state_->timer.cancel(); }

}  // namespace riposte::net

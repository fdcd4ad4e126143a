#include "server/http/serve.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <format>

#include "server/http/connection.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace barb::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t max_connections = 4096;
constexpr auto sweep_interval = std::chrono::milliseconds(250);

void tune_process() {
  std::signal(SIGPIPE, SIG_IGN);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(2 * max_connections, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
#ifdef __GLIBC__
  // By default glibc raises this as large blocks are freed, and then keeps the memory of every long text.
  mallopt(M_MMAP_THRESHOLD, 1 << 17);
#endif
}

class Listener {
 public:
  Listener(asio::io_context& context, Site& site) : context_(context), site_(site) {
    const ServeSettings& settings = site.service.settings;
    try {
      const auto endpoint = resolve(settings);
      if (!endpoint.address().is_loopback() && !site.service.access.has_keys() && !settings.open) {
        throw Error(std::format("other machines could use {}: give --api-key, or --open to let anyone",
                                settings.host));
      }
      acceptor_ = tcp::acceptor(context, endpoint);
    } catch (const boost::system::system_error& error) {
      throw Error(
          std::format("cannot listen on {}:{}: {}", settings.host, settings.port, error.code().message()));
    }
    acceptor_.non_blocking(true);
    accept();
    sweep();
    signals_.async_wait([this](error_code, int) { drain(); });
  }

  [[nodiscard]] std::string address() const {
    const auto endpoint = acceptor_.local_endpoint();
    const auto host = endpoint.address().to_string();
    return std::format("http://{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host, endpoint.port());
  }

 private:
  tcp::endpoint resolve(const ServeSettings& settings) {
    const auto found =
        tcp::resolver(context_).resolve(settings.host, std::to_string(settings.port), tcp::resolver::passive);
    const auto ipv4 = std::find_if(found.begin(), found.end(),
                                   [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    return *(ipv4 == found.end() ? found.begin() : ipv4);
  }

  // When connections or descriptors run out, newcomers wait in the backlog for a later sweep.
  void accept() {
    accepting_ = acceptor_.is_open() && site_.peers.size() < max_connections;
    if (!accepting_) return;
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      accepting_ = false;
      if (error) return;
      start_connection(std::move(socket), site_);
      accept();
    });
  }

  void sweep() {
    const auto now = Clock::now();
    const bool crowded = !accepting_ && !site_.draining;
    for (Peer* peer : site_.peers) {
      // A request may be on its way down an idle connection, so those get a moment even when they must go.
      if (peer->idle && (crowded || site_.draining))
        peer->deadline = std::min(peer->deadline, now + sweep_interval);
      if (now >= peer->deadline) peer->socket.cancel();
    }
    if (site_.draining && (site_.peers.empty() || now >= drain_deadline_)) {
      context_.stop();
      return;
    }
    if (!accepting_) accept();
    timer_.expires_after(sweep_interval);
    timer_.async_wait([this](error_code) { sweep(); });
  }

  void drain() {
    api::log_event("draining", {{"connections", site_.peers.size()}});
    site_.draining = true;
    drain_deadline_ = after(site_.service.settings.drain_timeout);
    // Clients in the backlog think that they are connected.
    error_code error;
    for (auto socket = acceptor_.accept(error); !error; socket = acceptor_.accept(error))
      start_connection(std::move(socket), site_);
    acceptor_.close();
    timer_.cancel();
    signals_.async_wait([this](error_code, int) { context_.stop(); });
  }

  asio::io_context& context_;
  Site& site_;
  tcp::acceptor acceptor_{context_};
  asio::steady_timer timer_{context_};
  asio::signal_set signals_{context_, SIGTERM, SIGINT};
  bool accepting_ = false;
  Clock::time_point drain_deadline_;
};

}  // namespace

void serve(const ServeSettings& settings, const std::function<void(const std::string&)>& on_listening) {
  tune_process();
  api::Service service(settings);
  // In this order, the workers stop before the connections that they answer, and those before the site.
  Site site{service, {settings.queue_mib << 20U}};
  asio::io_context context(1);
  Scheduler scheduler(settings.threads, settings.queue_seconds, service.metrics);
  site.scheduler = &scheduler;
  Listener listener(context, site);

  on_listening(listener.address());
  for (const auto& [name, detector] : service.models) {
    if (!detector.cuda_failure().empty())
      api::log_event("cuda_unavailable", {{"error", detector.cuda_failure()}});
    api::log_event("serving",
                   {{"model", name}, {"device", detector.device()}, {"threads", settings.threads}});
  }
  context.run();
  api::log_event("stopped", {{"dropped_connections", site.peers.size()}});
}

}  // namespace barb::http

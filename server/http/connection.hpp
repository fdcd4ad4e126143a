#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <chrono>
#include <set>

#include "server/api/service.hpp"
#include "server/http/budget.hpp"
#include "server/http/scheduler.hpp"

namespace barb::http {

using Clock = std::chrono::steady_clock;

inline Clock::time_point after(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

// A connection as the listener sees it. One sweep enforces every deadline, which costs less than a timer
// each.
struct Peer {
  boost::asio::ip::tcp::socket socket;
  Clock::time_point deadline = Clock::time_point::max();
  bool idle = true;  // between requests
};

// What the connections share, on the one I/O thread.
struct Site {
  api::Service& service;
  Budget budget;
  std::set<Peer*> peers;
  bool draining = false;
  Scheduler* scheduler = nullptr;
};

// Serves requests in the background until the connection ends.
void start_connection(boost::asio::ip::tcp::socket socket, Site& site);

}  // namespace barb::http

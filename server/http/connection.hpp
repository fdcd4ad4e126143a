#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <set>

#include "server/api/service.hpp"
#include "server/http/budget.hpp"
#include "server/http/scheduler.hpp"

namespace barb::http {

inline Clock::time_point after(double seconds) { return Clock::now() + duration_of(seconds); }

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
  std::size_t waiting_requests = 0;
  bool draining = false;
  Scheduler* scheduler = nullptr;
};

// Serves requests in the background until the connection ends.
void start_connection(boost::asio::ip::tcp::socket socket, Site& site);

}  // namespace barb::http

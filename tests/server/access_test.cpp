#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/server/support/server.hpp"

using namespace barb::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

const std::string body = R"({"texts": ["hi"]})";

}  // namespace

TEST_CASE("a server that would be unsafe does not start", "[access]") {
  CHECK_THROWS_WITH(Server({"--host", "0.0.0.0"}), ContainsSubstring("give --api-key, or --open"));
  CHECK_THROWS_WITH(Server({"--api-key", " "}), ContainsSubstring("a key is empty"));
  CHECK_THROWS_WITH(Server({"--allow-origin", "forum.test"}), ContainsSubstring("is not an origin"));
  const Server first;
  CHECK_THROWS_WITH(Server({"--api-key-file", first.write("keys", "# none\n")}),
                    ContainsSubstring("holds no key"));
  CHECK_THAT(run_barb({"serve", "--port", std::to_string(first.port)}).err,
             ContainsSubstring("already in use"));
}

TEST_CASE("a page of another site is refused unless it is allowed", "[access]") {
  const Server server({"--allow-origin", "HTTPS://Forum.test:443/", "--allow-host", "barb.test"});
  const auto status = [&](const std::string& headers) {
    return server.post("/v1/detect", body, headers).status;
  };
  CHECK(status("Origin: https://other.test\r\n") == 403);
  CHECK(status("Origin: null\r\n") == 403);
  CHECK(status("Origin: http://localhost:1\r\n") == 403);
  CHECK(status("Origin: http://localhost\r\n") == 200);
  CHECK(status("Origin: chrome-extension://abc\r\n") == 200);
  // DNS rebinding: the page's own name has come to mean this machine.
  CHECK(status("Host: other.test\r\nOrigin: http://other.test\r\n") == 403);
  CHECK(server.get("/metrics", "Host: localhost.other.test\r\n").status == 403);
  CHECK(status("Host: barb.test:80\r\n") == 200);
  CHECK(status("Host: [::1]:80\r\n") == 200);

  const std::string origin = "Origin: https://forum.test\r\n";
  auto preflight = server.raw(request_text("OPTIONS", "/v1/detect", "", origin));
  CHECK(preflight.status == 204);
  CHECK_THAT(preflight.headers["Access-Control-Allow-Headers"], ContainsSubstring("Authorization"));
  CHECK(server.post("/v1/detect", "{", origin).headers["Access-Control-Allow-Origin"] ==
        "https://forum.test");
}

TEST_CASE("keys are needed once there are any, and each has its own rate", "[access]") {
  const ScratchFolder folder;
  const Server server(
      {"--api-key-file", folder.write("keys", "# forum\r\nthree\r\n"), "--rate-limit", "0.001"},
      {"BARB_SERVE_API_KEY=one,two,a+b="});
  CHECK(server.post("/v1/detect", body).status == 401);
  CHECK(server.post("/v1/detect?key=four", body).status == 401);
  CHECK(server.get("/metrics").status == 401);
  CHECK(server.get("/healthz").status == 200);
  CHECK(server
            .post("/batch", "--b\n\nPOST /v1alpha1/comments:analyze\n\n{}\n--b--",
                  "Content-Type: multipart/mixed; boundary=b\r\n")
            .status == 401);

  CHECK(server.post("/v1/detect?key=a+b=", body).status == 200);
  CHECK(server.post("/v1/detect?key=one", body).status == 200);
  auto limited = server.post("/v1/detect?key=one", body);
  CHECK(limited.json()["error"]["status"] == "RESOURCE_EXHAUSTED");
  CHECK(std::stoi(limited.headers["Retry-After"]) > 1);
  CHECK(server.post("/v1/detect", body, "Authorization: Bearer two\r\n").status == 200);
  CHECK(server.post("/v1/detect", body, "X-Goog-Api-Key: three\r\n").status == 200);
}

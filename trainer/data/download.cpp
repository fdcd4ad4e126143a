#include "trainer/data/download.hpp"

#include <curl/curl.h>

#include <array>
#include <cstdlib>
#include <format>
#include <iostream>
#include <memory>
#include <regex>

#include "shared/error.hpp"
#include "shared/files/files.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name, const std::string& fallback = {}) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

// libcurl's own default is a path on the machine that built it.
std::string certificate_authorities() {
  for (const char* path :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"}) {
    if (fs::exists(path)) return environment("SSL_CERT_FILE", path);
  }
  return environment("SSL_CERT_FILE");
}

std::size_t append(char* bytes, std::size_t /*always_one*/, std::size_t count, void* body) {
  static_cast<std::string*>(body)->append(bytes, count);
  return count;
}

}  // namespace

fs::path cache_folder() {
  return environment("BARB_CACHE", environment("XDG_CACHE_HOME", environment("HOME") + "/.cache") + "/barb");
}

void download(const std::string& url, const fs::path& path, const std::string& sha256) {
  constexpr long stall_seconds = 300;
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  std::string body;
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::string authorities = certificate_authorities();
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, stall_seconds);
  curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  if (!authorities.empty()) curl_easy_setopt(curl.get(), CURLOPT_CAINFO, authorities.c_str());
  if (curl_easy_perform(curl.get()) != CURLE_OK)
    throw Error(std::format("{}: cannot download: {}", url, cause.data()));
  if (!sha256.empty() && barb::sha256(body) != sha256)
    throw Error(url + ": its SHA-256 is not the pinned one");
  write_file(path, body);
  std::cerr << "downloaded " << url << '\n';
}

fs::path fetch_checkpoint(const std::string& name, const std::vector<std::string>& files) {
  if (fs::is_directory(name)) return name;
  static const std::regex hub_name(R"((\w[\w.-]*(?:/\w[\w.-]*)?)(?:@(\w[\w.-]*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, hub_name)) {
    throw Error(std::format("backbone {}: is neither a folder nor a Hugging Face name", name));
  }
  const std::string revision = parts[2].matched ? parts[2].str() : "main";
  const std::string address = std::format(
      "{}/{}/resolve/{}/", environment("HF_ENDPOINT", "https://huggingface.co"), parts[1].str(), revision);
  fs::path folder = cache_folder() / "models" / parts[1].str() / revision;
  for (const std::string& file : files) {
    if (!fs::exists(folder / file)) download(address + file, folder / file);
  }
  return folder;
}

}  // namespace barb

#include "tests/server/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <utility>

#include "shared/files/files.hpp"

namespace barb::testing {
namespace {

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

}  // namespace

Strings Finished::lines() const {
  Strings lines;
  std::istringstream stream(out);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

Program::Program(Strings arguments, Strings environment) {
  std::signal(SIGPIPE, SIG_IGN);  // a program may end before it has read its input
  arguments.insert(arguments.begin(), BARB_PROGRAM);
  for (const std::string name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name.c_str())) environment.push_back(name + "=" + value);
  }
  const auto in = make_pipe();
  const auto out = make_pipe();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.path().c_str());
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "errors", O_WRONLY | O_CREAT, 0600);
  const int failure = posix_spawn(&pid_, BARB_PROGRAM, &actions, nullptr, pointers_to(arguments).data(),
                                  pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  ::close(in[0]);
  ::close(out[1]);
  input_ = in[1];
  output_ = ::fdopen(out[0], "r");
  if (failure != 0) throw std::runtime_error("cannot start " BARB_PROGRAM);
}

Program::~Program() {
  if (pid_ != 0) {
    signal(SIGKILL);
    ::waitpid(pid_, nullptr, 0);
    ::close(input_);
  }
  std::fclose(output_);
}

void Program::send(const std::string& input) const {
  if (::write(input_, input.data(), input.size()) < 0 && errno != EPIPE)
    throw std::runtime_error("cannot write");
}

std::string Program::read_line() {
  std::string line;
  for (int byte = std::fgetc(output_); byte != EOF && byte != '\n'; byte = std::fgetc(output_)) {
    line += static_cast<char>(byte);
  }
  return line;
}

void Program::signal(int number) const { ::kill(pid_, number); }

Finished Program::finish() {
  ::close(input_);
  Finished finished;
  for (int byte = std::fgetc(output_); byte != EOF; byte = std::fgetc(output_))
    finished.out += static_cast<char>(byte);
  int status = 0;
  ::waitpid(std::exchange(pid_, 0), &status, 0);
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  finished.err = read_file(folder_.path() / "errors");
  return finished;
}

Finished run_barb(const Strings& arguments, const std::string& input) {
  Program program(arguments);
  program.send(input);
  return program.finish();
}

}  // namespace barb::testing

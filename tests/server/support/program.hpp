// Runs the real `barb`, from a scratch folder.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>
#include <vector>

#include "tests/scratch_folder.hpp"

namespace barb::testing {

using Strings = std::vector<std::string>;

struct Finished {
  int status = 0;  // or 128 and the signal that ended it
  std::string out;
  std::string err;

  [[nodiscard]] Strings lines() const;
};

class Program {
 public:
  // `environment` holds NAME=VALUE; nothing else of ours reaches the program but the sanitizers' settings.
  explicit Program(Strings arguments, Strings environment = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  void send(const std::string& input) const;
  // Waits for one line of standard output.
  std::string read_line();
  void signal(int number) const;
  // Closes standard input and waits for the end.
  Finished finish();

 private:
  ScratchFolder folder_;
  pid_t pid_ = 0;
  int input_ = -1;
  std::FILE* output_ = nullptr;
};

Finished run_barb(const Strings& arguments, const std::string& input = "");

}  // namespace barb::testing

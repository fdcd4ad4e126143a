// Each command's settings, as main.cpp reads them from the command line. Each returns the exit status.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/detector/detector.hpp"
#include "shared/tables/table_reader.hpp"

namespace barb {

struct FileSettings {
  std::filesystem::path input;
  TableOptions table;
  std::filesystem::path model;
  Device device = Device::cpu;
  DetectOptions detect;
  std::size_t threads = 1;
};

enum class ScanFormat : std::uint8_t { text, jsonl, csv, html, semeval };
enum class Colour : std::uint8_t { automatic, always, never };

struct ScanSettings : FileSettings {
  std::vector<std::string> texts;
  ScanFormat format = ScanFormat::text;
  OffsetUnit offsets = OffsetUnit::codepoints;
  Colour colour = Colour::automatic;
  bool redact = false;
  bool fail_on_toxic = false;
};

struct EvaluateSettings : FileSettings {
  bool json = false;
  std::string label_column;
  std::string spans_column;
  std::string group_column;
};

int scan(const ScanSettings& settings);
int evaluate(const EvaluateSettings& settings);

}  // namespace barb

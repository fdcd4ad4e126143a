// Arrow brings over a hundred libraries, which would add a third to every start. So the code that needs it is
// a module of its own, loaded for the first Parquet file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace barb {

class ParquetFile {
 public:
  virtual ~ParquetFile() = default;
  // A row as a JSON object.
  virtual std::optional<std::string> next() = 0;

  std::vector<std::string> columns;
  std::int64_t rows = 0;
};

// The module's one entry. The caller owns the result.
extern "C" ParquetFile* barb_open_parquet(const char* path);

}  // namespace barb

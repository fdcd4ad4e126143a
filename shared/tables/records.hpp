// Splits CSV records. DuckDB's and Arrow's readers both end a row at a lone "\r", which real comments hold,
// and neither says on which line a good row starts. Here too a stray quote spoils one line, not the rest of
// the file, and a live pipe is read no further than its current record.
#pragma once

#include <cstddef>
#include <optional>

#include "shared/tables/line_reader.hpp"
#include "shared/tables/table_reader.hpp"

namespace barb {

struct Dialect {
  char separator = ',';
  bool quoted = true;
  bool spaced = false;  // a space follows every separator
};

struct Record {
  Row row;
  std::size_t lines = 1;
};

// Reads, without dropping it, the record that starts `ahead` lines on. A record of several lines has at most
// `width` cells, so that a stray quote spoils its own line and swallows no other.
std::optional<Record> peek_record(LineReader& lines, std::size_t ahead, const Dialect& dialect,
                                  std::size_t width);

}  // namespace barb

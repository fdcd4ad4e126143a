#include "shared/tables/parquet_module.hpp"

#include <arrow/array.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <parquet/arrow/reader.h>

#include <format>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"
#include "shared/tables/json_shape.hpp"

namespace barb {
namespace {

using Json = nlohmann::ordered_json;

void require(const arrow::Status& status) {
  if (!status.ok()) throw Error(std::format("cannot read as Parquet: {}", status.message()));
}

template <typename Value>
Value require(arrow::Result<Value> result) {
  require(result.status());
  return std::move(result).ValueUnsafe();
}

Json to_json(const arrow::Array& array, std::int64_t index, std::size_t depth = 0) {
  if (depth > max_json_depth) throw Error(std::format("a column is nested over {} deep", max_json_depth));
  if (array.IsNull(index)) return nullptr;
  const auto type = array.type_id();
  if (type == arrow::Type::DICTIONARY) {
    const auto& coded = static_cast<const arrow::DictionaryArray&>(array);
    return to_json(*coded.dictionary(), coded.GetValueIndex(index), depth + 1);
  }
  if (type == arrow::Type::STRUCT) {
    const auto& fields = static_cast<const arrow::StructArray&>(array);
    Json object = Json::object();
    for (int field = 0; field < fields.num_fields(); ++field) {
      object[fields.type()->field(field)->name()] = to_json(*fields.field(field), index, depth + 1);
    }
    return object;
  }
  const auto scalar = require(array.GetScalar(index));
  if (arrow::is_list_like(type)) {
    const auto& items = *static_cast<const arrow::BaseListScalar&>(*scalar).value;
    Json list = Json::array();
    for (std::int64_t item = 0; item < items.length(); ++item)
      list.push_back(to_json(items, item, depth + 1));
    return list;
  }
  if (arrow::is_base_binary_like(type) || arrow::is_binary_view_like(type)) {
    return static_cast<const arrow::BaseBinaryScalar&>(*scalar).view();
  }
  if (type != arrow::Type::BOOL && !arrow::is_numeric(type)) return scalar->ToString();
  auto number = Json::parse(scalar->ToString(), nullptr, false);
  return number.is_discarded() ? Json() : number;  // JSON has no NaN
}

class ArrowFile final : public ParquetFile {
 public:
  explicit ArrowFile(const char* path) {
    constexpr std::int64_t batch_rows = 256;
    // Page by page: one row group can hold a million posts.
    parquet::ReaderProperties pages;
    pages.enable_buffered_stream();
    parquet::ArrowReaderProperties batches;
    batches.set_batch_size(batch_rows);
    batches.set_pre_buffer(false);
    parquet::arrow::FileReaderBuilder builder;
    require(builder.Open(require(arrow::io::ReadableFile::Open(path)), pages));
    file_ = require(builder.properties(batches)->Build());
    batches_ = require(file_->GetRecordBatchReader());
    rows = file_->parquet_reader()->metadata()->num_rows();
    for (const auto& field : batches_->schema()->fields()) columns.push_back(field->name());
  }

  std::optional<std::string> next() override {
    while (!batch_ || position_ == batch_->num_rows()) {
      require(batches_->ReadNext(&batch_));
      if (!batch_) return std::nullopt;
      require(batch_->Validate());
      position_ = 0;
    }
    Json object = Json::object();
    for (int column = 0; column < batch_->num_columns(); ++column) {
      object[batch_->column_name(column)] = to_json(*batch_->column(column), position_);
    }
    ++position_;
    // Bytes that are no text, such as a thumbnail's, become U+FFFD.
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

 private:
  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
  std::shared_ptr<arrow::RecordBatch> batch_;
  std::int64_t position_ = 0;
};

}  // namespace

ParquetFile* barb_open_parquet(const char* path) { return new ArrowFile(path); }

}  // namespace barb

#include <dlfcn.h>

#include <algorithm>
#include <format>

#include "shared/error.hpp"
#include "shared/tables/json_rows.hpp"
#include "shared/tables/parquet_module.hpp"

namespace barb {
namespace {

// It is found through the program's run path, and stays loaded.
std::unique_ptr<ParquetFile> open_through_module(const std::filesystem::path& path) {
  void* module = ::dlopen("barb-parquet.so", RTLD_LAZY);
  void* entry = module == nullptr ? nullptr : ::dlsym(module, "barb_open_parquet");
  if (entry == nullptr) throw Error(std::format("cannot load the Parquet reader: {}", ::dlerror()));
  return std::unique_ptr<ParquetFile>(reinterpret_cast<decltype(&barb_open_parquet)>(entry)(path.c_str()));
}

class ParquetSource final : public JsonRows {
 public:
  explicit ParquetSource(const std::filesystem::path& path) : file_(open_through_module(path)) {
    for (const std::string& name : file_->columns) add_column(name);
  }

  [[nodiscard]] std::optional<double> progress() const override {
    return static_cast<double>(count_) / static_cast<double>(std::max<std::int64_t>(file_->rows, 1));
  }
  [[nodiscard]] bool columns_may_grow() const override { return false; }

 private:
  std::optional<Row> next_object() override {
    auto object = file_->next();
    if (!object) return std::nullopt;
    return Row{.line = ++count_, .json = std::move(*object)};
  }

  std::unique_ptr<ParquetFile> file_;
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<RowSource> open_parquet(const std::filesystem::path& path) {
  return std::make_unique<ParquetSource>(path);
}

}  // namespace barb

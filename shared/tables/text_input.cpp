#include "shared/tables/text_input.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <format>
#include <system_error>
#include <utility>

#include "shared/error.hpp"

namespace barb {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{1} << 16U;

[[noreturn]] void fail_reading() {
  throw Error(std::format("cannot read: {}", std::generic_category().message(errno)));
}

// Each stage hands on the next bytes that it has, and nothing only at the end.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  // Appends more bytes, and says whether there were any.
  bool append_to(std::string& bytes) {
    const auto more = read();
    bytes += more;
    return !more.empty();
  }

 protected:
  virtual std::string_view read() = 0;

  std::array<char, chunk_bytes> chunk_{};
};

class File final : public Stage {
 public:
  explicit File(const std::filesystem::path& path)
      : descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_reading();
    struct stat status{};
    if (::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
  }
  ~File() override { ::close(descriptor_); }

  [[nodiscard]] std::optional<double> progress() const {
    if (size_ == 0) return std::nullopt;
    return static_cast<double>(done_) / static_cast<double>(size_);
  }

 private:
  std::string_view read() override {
    if (ended_) return {};  // a terminal would wait for a second end
    const auto count = ::read(descriptor_, chunk_.data(), chunk_.size());
    if (count < 0) fail_reading();
    ended_ = count == 0;
    done_ += count;
    return {chunk_.data(), static_cast<std::size_t>(count)};
  }

  int descriptor_;
  bool ended_ = false;
  std::int64_t size_ = 0;
  std::int64_t done_ = 0;
};

class Gunzip final : public Stage {
 public:
  Gunzip(Stage& source, std::string start) : source_(source), input_(std::move(start)) {
    constexpr int gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_header) != Z_OK) throw std::bad_alloc();
  }
  ~Gunzip() override { inflateEnd(&stream_); }

 private:
  std::string_view read() override {
    stream_.next_out = reinterpret_cast<Bytef*>(chunk_.data());
    stream_.avail_out = chunk_bytes;
    while (stream_.avail_out == chunk_bytes) {
      if (input_.empty() && !source_.append_to(input_)) {
        if (stream_.total_in > 0) throw Error("the gzip data is cut short");
        break;
      }
      stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
      stream_.avail_in = static_cast<uInt>(input_.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) throw Error("the gzip data is damaged");
      input_.erase(0, input_.size() - stream_.avail_in);
      if (status == Z_STREAM_END) inflateReset(&stream_);  // another member may follow
    }
    return {chunk_.data(), chunk_bytes - stream_.avail_out};
  }

  Stage& source_;
  std::string input_;
  z_stream stream_{};
};

class Transcode final : public Stage {
 public:
  Transcode(Stage& source, std::string start, const std::string& encoding)
      : source_(source), input_(std::move(start)), converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw Error(std::format("unknown encoding \"{}\"; `iconv -l` lists the names", encoding));
    }
  }
  ~Transcode() override { iconv_close(converter_); }

 private:
  std::string_view read() override {
    while (true) {
      char* in = input_.data();
      char* out = chunk_.data();
      std::size_t unread = input_.size();
      std::size_t room = chunk_bytes;
      const bool invalid =
          iconv(converter_, &in, &unread, &out, &room) == static_cast<std::size_t>(-1) && errno == EILSEQ;
      input_.erase(0, input_.size() - unread);
      if (room < chunk_bytes) return {chunk_.data(), chunk_bytes - room};
      if (!invalid && source_.append_to(input_)) continue;
      if (input_.empty()) return {};
      throw Error("holds bytes that are not text in its stated encoding");
    }
  }

  Stage& source_;
  std::string input_;
  iconv_t converter_;
};

}  // namespace

struct TextInput::Stages {
  explicit Stages(const std::filesystem::path& path) : file(path) {}

  File file;
  std::optional<Gunzip> gunzip;
  std::optional<Transcode> transcode;
  Stage* last = &file;
};

TextInput::TextInput(const std::filesystem::path& path, const std::string& encoding)
    : stages_(std::make_unique<Stages>(path)) {
  if (peek(2).starts_with("\x1F\x8B")) {
    stages_->last = &stages_->gunzip.emplace(*stages_->last, std::exchange(buffer_, {}));
  }
  const bool utf16 = peek(2).starts_with("\xFF\xFE") || peek(2).starts_with("\xFE\xFF");
  if (utf16 || !encoding.empty()) {
    stages_->last = &stages_->transcode.emplace(*stages_->last, std::exchange(buffer_, {}),
                                                encoding.empty() ? "UTF-16" : encoding);
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (peek(byte_order_mark.size()).starts_with(byte_order_mark)) skip(byte_order_mark.size());
}

TextInput::TextInput(TextInput&& other) noexcept = default;
TextInput::~TextInput() = default;

std::string_view TextInput::peek(std::size_t count) {
  while (buffer_.size() - position_ < count) {
    buffer_.erase(0, std::exchange(position_, 0));
    if (!stages_->last->append_to(buffer_)) break;
  }
  return std::string_view(buffer_).substr(position_);
}

std::optional<double> TextInput::progress() const { return stages_->file.progress(); }

}  // namespace barb

#include "shared/tables/xml_part.hpp"

#include <expat.h>
#include <unzip.h>

#include <algorithm>
#include <array>
#include <deque>
#include <format>

#include "shared/error.hpp"
#include "shared/tables/table_reader.hpp"

namespace barb {
namespace {

std::string local_name(std::string_view name) { return std::string(name.substr(name.find(':') + 1)); }

}  // namespace

std::string XmlEvent::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &std::pair<std::string, std::string>::first);
  return found == attributes.end() ? "" : found->second;
}

struct XmlPart::State {
  std::string name;
  std::unique_ptr<void, int (*)(unzFile)> zip{nullptr, unzClose};
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser{XML_ParserCreate(nullptr), XML_ParserFree};
  std::deque<XmlEvent> events;
  std::uint64_t size = 1;
  std::uint64_t done = 0;
  std::uint64_t done_at_last_tag = 0;
  bool ended = false;

  static void on_open(void* self, const char* name, const char** attributes) {
    auto& state = *static_cast<State*>(self);
    auto& event = state.events.emplace_back(XmlEvent::Kind::open, local_name(name));
    for (; *attributes != nullptr; attributes += 2)
      event.attributes.emplace_back(local_name(attributes[0]), attributes[1]);
    state.done_at_last_tag = state.done;
  }
  static void on_close(void* self, const char* name) {
    static_cast<State*>(self)->events.emplace_back(XmlEvent::Kind::close, local_name(name));
  }
  static void on_text(void* self, const char* text, int size) {
    static_cast<State*>(self)->events.emplace_back(XmlEvent::Kind::text, std::string(text, size));
  }
  // No workbook has one, and its entities could expand without bound.
  static void on_doctype(void* self, const char*, const char*, const char*, int) {
    XML_StopParser(static_cast<State*>(self)->parser.get(), XML_FALSE);
  }

  void read_more() {
    std::array<char, 1U << 14U> chunk{};
    const int count = unzReadCurrentFile(zip.get(), chunk.data(), chunk.size());
    ended = count <= 0;
    done += std::max(count, 0);
    if (count < 0 || done - done_at_last_tag > max_row_bytes ||
        (ended && unzCloseCurrentFile(zip.get()) != UNZ_OK) ||
        XML_Parse(parser.get(), chunk.data(), count, ended ? 1 : 0) != XML_STATUS_OK) {
      throw Error(std::format("the workbook is damaged in {}", name));
    }
  }
};

XmlPart::XmlPart(const std::filesystem::path& archive, const std::string& name)
    : state_(std::make_unique<State>(name)) {
  State& state = *state_;
  state.zip.reset(unzOpen64(archive.c_str()));
  if (!state.zip)
    throw Error("is not an .xlsx workbook: it is damaged, has a password, or is in another format");
  unz_file_info64 info{};
  state.ended = unzLocateFile(state.zip.get(), name.c_str(), 0) != UNZ_OK ||
                unzGetCurrentFileInfo64(state.zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK;
  if (!state.ended && unzOpenCurrentFile(state.zip.get()) != UNZ_OK) {
    throw Error(std::format("the workbook is damaged in {}", name));
  }
  state.size = std::max<std::uint64_t>(info.uncompressed_size, 1);
  XML_SetUserData(state.parser.get(), &state);
  XML_SetElementHandler(state.parser.get(), State::on_open, State::on_close);
  XML_SetCharacterDataHandler(state.parser.get(), State::on_text);
  XML_SetStartDoctypeDeclHandler(state.parser.get(), State::on_doctype);
}

XmlPart::~XmlPart() = default;

std::optional<XmlEvent> XmlPart::next() {
  while (state_->events.empty() && !state_->ended) state_->read_more();
  if (state_->events.empty()) return std::nullopt;
  XmlEvent event = std::move(state_->events.front());
  state_->events.pop_front();
  return event;
}

double XmlPart::progress() const {
  return static_cast<double>(state_->done) / static_cast<double>(state_->size);
}

}  // namespace barb

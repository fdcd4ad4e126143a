#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "shared/text/mapped_text.hpp"

namespace barb::tokenizer {

using Normalizer = std::function<void(MappedText&)>;

// The steps of a "normalizer", in order.
std::vector<Normalizer> make_normalizers(const nlohmann::json& settings);

struct BertNormalizer {
  bool clean_text = true;
  bool handle_chinese_chars = true;
  bool strip_accents = true;
  bool lowercase = true;

  void operator()(MappedText& mapped) const;
};

}  // namespace barb::tokenizer

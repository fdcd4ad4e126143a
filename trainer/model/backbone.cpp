#include "trainer/model/backbone.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/model/encoder.hpp"

namespace barb {
namespace {

// What one family of checkpoints calls each setting and each part of a layer.
struct Names {
  const char* layer_count;
  const char* head_count;
  const char* activation;
  const char* layer;
  std::array<const char*, 3> query_key_value;
  const char* attention_output;
  const char* attention_norm;
  const char* expand;
  const char* contract;
  const char* output_norm;
};

constexpr Names bert = {"num_hidden_layers",
                        "num_attention_heads",
                        "hidden_act",
                        "encoder.layer",
                        {"attention.self.query", "attention.self.key", "attention.self.value"},
                        "attention.output.dense",
                        "attention.output.LayerNorm",
                        "intermediate.dense",
                        "output.dense",
                        "output.LayerNorm"};
constexpr Names distilbert = {"n_layers",
                              "n_heads",
                              "activation",
                              "transformer.layer",
                              {"attention.q_lin", "attention.k_lin", "attention.v_lin"},
                              "attention.out_lin",
                              "sa_layer_norm",
                              "ffn.lin1",
                              "ffn.lin2",
                              "output_layer_norm"};

struct Family {
  std::string_view model_type;
  const Names* names;
  std::int64_t first_position;  // RoBERTa counts positions from just after its padding id
};

constexpr std::array<Family, 4> families = {
    {{"bert", &bert, 0}, {"distilbert", &distilbert, 0}, {"roberta", &bert, 2}, {"xlm-roberta", &bert, 2}}};

// Drops the task prefix ("bert.") and renames the norms of the oldest checkpoints.
Tensors with_plain_names(const Tensors& tensors) {
  constexpr std::string_view anchor = "embeddings.word_embeddings.weight";
  const auto words =
      std::ranges::find_if(tensors, [&](const auto& entry) { return entry.first.ends_with(anchor); });
  const std::string prefix =
      words == tensors.end() ? "" : words->first.substr(0, words->first.size() - anchor.size());
  Tensors plain;
  for (const auto& [full_name, tensor] : tensors) {
    if (!full_name.starts_with(prefix)) continue;
    std::string name = full_name.substr(prefix.size());
    if (name.ends_with(".gamma")) name = name.substr(0, name.rfind('.')) + ".weight";
    if (name.ends_with(".beta")) name = name.substr(0, name.rfind('.')) + ".bias";
    plain[name] = tensor.to(at::kFloat);
  }
  return plain;
}

Tensors convert(const Tensors& source, const Family& family, std::int64_t layers) {
  Tensors tensors;
  const auto copy = [&](const std::string& to, const std::vector<std::string>& from) {
    for (const char* part : {".weight", ".bias"}) {
      std::vector<at::Tensor> pieces;
      pieces.reserve(from.size());
      for (const std::string& name : from) pieces.push_back(tensor_named(source, name + part));
      tensors[to + part] = at::cat(pieces).t().contiguous();
    }
  };
  tensors[Embeddings::words_name] = tensor_named(source, "embeddings.word_embeddings.weight");
  at::Tensor positions =
      tensor_named(source, "embeddings.position_embeddings.weight").slice(0, family.first_position);
  // Every token is in the first segment, so that segment's vector folds into the positions.
  if (const auto types = source.find("embeddings.token_type_embeddings.weight"); types != source.end()) {
    positions = positions + types->second[0];
  }
  tensors[Embeddings::positions_name] = positions;
  copy("embeddings.norm", {"embeddings.LayerNorm"});
  const Names& names = *family.names;
  for (std::int64_t index = 0; index < layers; ++index) {
    const std::string to = layer_name(index);
    const std::string from = std::format("{}.{}.", names.layer, index);
    const auto [query, key, value] = names.query_key_value;
    copy(to + ".query_key_value", {from + query, from + key, from + value});
    copy(to + ".attention_output", {from + names.attention_output});
    copy(to + ".attention_norm", {from + names.attention_norm});
    copy(to + ".expand", {from + names.expand});
    copy(to + ".contract", {from + names.contract});
    copy(to + ".output_norm", {from + names.output_norm});
  }
  return tensors;
}

}  // namespace

Model load_backbone(const std::filesystem::path& folder, const std::filesystem::path& tokenizer) {
  if (std::filesystem::exists(folder / weights_name)) return load_model(folder);
  const auto config_path = folder / "config.json";
  const auto refuse = [&](const std::string& why) { return Error(config_path.string() + ": " + why); };
  try {
    const auto config = nlohmann::json::parse(read_file(config_path));
    const auto* family =
        std::ranges::find(families, config.at("model_type").get<std::string>(), &Family::model_type);
    if (family == families.end()) {
      throw refuse("model type " + config.at("model_type").dump() +
                   " is not supported; use bert, distilbert, roberta or xlm-roberta");
    }
    if (config.value(family->names->activation, "gelu") != "gelu") throw refuse("only gelu is supported");
    if (config.value("position_embedding_type", "absolute") != "absolute") {
      throw refuse("only absolute positions are supported");
    }
    const Architecture architecture{.layers = config.at(family->names->layer_count),
                                    .attention_heads = config.at(family->names->head_count),
                                    .epsilon = config.value("layer_norm_eps", Architecture{}.epsilon)};
    const Tensors source = with_plain_names(read_tensors(folder / "model.safetensors").tensors);
    return {architecture, convert(source, *family, architecture.layers),
            read_file(tokenizer.empty() ? folder / tokenizer_name : tokenizer)};
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
}

void shorten(Model& model, std::int64_t layers, std::int64_t positions) {
  if (layers > model.architecture.layers) {
    throw Error(std::format("\"layers\" is {}, but the backbone has {}", layers, model.architecture.layers));
  }
  while (layers > 0 && model.architecture.layers > layers) {
    const std::string prefix = layer_name(--model.architecture.layers) + ".";
    std::erase_if(model.tensors, [&](const auto& entry) { return entry.first.starts_with(prefix); });
  }
  at::Tensor& table = model.tensors.at(Embeddings::positions_name);
  if (positions > table.size(0)) {
    throw Error(std::format("\"window\" is {}, but the backbone reads {} tokens", positions, table.size(0)));
  }
  table = table.narrow(0, 0, positions).clone();
}

void keep_words(Model& model, const std::vector<std::int64_t>& rows) {
  at::Tensor& table = model.tensors.at(Embeddings::words_name);
  table = table.index_select(0, at::tensor(rows));
}

void blend_words(Model& model, const std::vector<std::int64_t>& rows, double share) {
  at::Tensor& table = model.tensors.at(Embeddings::words_name);
  const at::Tensor chosen = table.index_select(0, at::tensor(rows));
  table = table.index_copy(0, at::tensor(rows), chosen.lerp(chosen.mean(0), share));
}

}  // namespace barb

// The API's two descriptions. The discovery document takes its schemas from the OpenAPI one.
#include <format>
#include <nlohmann/json.hpp>

#include "server/api/service.hpp"

namespace barb::api {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view openapi =
#include "openapi.inc"
    ;

// Copies `schema`, and all that it refers to into `schemas`, in discovery's dialect.
Json convert(Json schema, const Json& components, Json& schemas) {
  if (!schema.is_object()) return schema;
  if (schema.contains("$ref")) {
    const std::string reference = schema["$ref"];
    const auto name = reference.substr(reference.rfind('/') + 1);
    Json converted = convert(components.at(name), components, schemas);
    converted["id"] = name;
    schemas[name] = std::move(converted);
    return {{"$ref", name}};
  }
  for (const char* key :
       {"required", "nullable", "example", "minLength", "maxLength", "minProperties", "minimum", "maximum"}) {
    schema.erase(key);
  }
  for (auto& value : schema) value = convert(value, components, schemas);
  return schema;
}

Json make_discovery() {
  const Json document = Json::parse(openapi);
  const Json& components = document.at("components").at("schemas");
  Json methods;
  Json schemas;
  for (const std::string name : {"analyze", "suggestscore"}) {
    const auto path = "v1alpha1/comments:" + name;
    const Json& operation = document.at("paths").at("/" + path).at("post");
    const auto schema_of = [&](const Json& message) {
      return convert(message.at("content").at("application/json").at("schema"), components, schemas);
    };
    methods[name] = {{"id", "commentanalyzer.comments." + name},
                     {"path", path},
                     {"flatPath", path},
                     {"httpMethod", "POST"},
                     {"description", operation.at("summary")},
                     {"parameters", Json::object()},
                     {"parameterOrder", Json::array()},
                     {"request", schema_of(operation.at("requestBody"))},
                     {"response", schema_of(operation.at("responses").at("200"))}};
  }
  Json parameters;
  for (const char* name : {"key", "alt", "fields", "quotaUser", "$.xgafv"}) {
    parameters[name] = {{"type", "string"}, {"location", "query"}};
  }
  parameters["prettyPrint"] = {{"type", "boolean"}, {"location", "query"}};
  return {{"kind", "discovery#restDescription"},
          {"discoveryVersion", "v1"},
          {"id", "commentanalyzer:v1alpha1"},
          {"name", "commentanalyzer"},
          {"version", "v1alpha1"},
          {"title", "Barb, as the Perspective Comment Analyzer API"},
          {"protocol", "rest"},
          {"servicePath", ""},
          {"basePath", ""},
          {"batchPath", "batch"},
          {"parameters", std::move(parameters)},
          {"schemas", std::move(schemas)},
          {"resources", {{"comments", {{"methods", std::move(methods)}}}}}};
}

}  // namespace

Plan describe_openapi(const Request& /*request*/, Service& /*service*/) {
  return Plan::answer(json_response(std::string(openapi)));
}

Plan describe_discovery(const Request& request, Service& /*service*/) {
  if (const auto version = request.parameter("version"); !version.empty() && version != "v1alpha1") {
    throw Refusal(404, std::format("there is no version {}; use v1alpha1", quote(version)));
  }
  static const Json shared = make_discovery();
  Json document = shared;
  document["rootUrl"] = own_origin(request) + "/";
  document["baseUrl"] = own_origin(request) + "/";
  return Plan::answer(json_response(document.dump()));
}

}  // namespace barb::api

// shared/ for Python. barb/_core.pyi describes these names; the calls that read a text release the GIL.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <nlohmann/json.hpp>

#include "shared/bundle/graph_check.hpp"
#include "shared/detect/job.hpp"
#include "shared/error.hpp"

namespace nb = nanobind;

namespace {

using Logits = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;

std::string_view view(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// A job with the text that it borrows.
struct Work {
  std::string text;
  barb::Job job;

  Work(const barb::Pipeline& pipeline, const barb::DetectOptions& options, std::string_view source)
      : text(source), job(pipeline, text, options) {}
};

std::optional<std::pair<std::size_t, nb::bytes>> next_request(Work& work) {
  const auto request = work.job.next();
  if (!request) return std::nullopt;
  return std::pair{request->member, nb::bytes(request->ids.data(), request->ids.size_bytes())};
}

}  // namespace

NB_MODULE(_core, module) {
  // Libraries such as PyTorch keep modules alive past exit, and our cached engine with them.
  nb::set_leak_warnings(false);
  const nb::exception<barb::Error> error(module, "Error", PyExc_ValueError);
  module.attr("MAX_TEXT_BYTES") = barb::max_text_bytes;
  module.def("check_graph", [](std::string_view name, const nb::bytes& graph, std::string_view weights) {
    barb::check_graph(name, view(graph), weights);
  });
  using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

  nb::class_<barb::DetectOptions>(module, "Options").def_static("parse", &barb::DetectOptions::parse);

  nb::class_<barb::Pipeline>(module, "Pipeline")
      .def("__init__",
           [](barb::Pipeline* self, const nb::bytes& manifest) {
             new (self) barb::Pipeline{barb::Manifest::parse(view(manifest))};
           })
      .def("manifest", [](const barb::Pipeline& self) { return self.manifest.to_json(); })
      .def("check_file", [](const barb::Pipeline& self, const std::string& name, std::uint64_t bytes,
                            std::string_view sha256) { self.manifest.check_file(name, bytes, sha256); })
      .def("add_tokenizer",
           [](barb::Pipeline& self, const nb::bytes& json) { self.tokenizers.emplace_back(view(json)); });

  nb::class_<Work>(module, "Job")
      .def(
          "__init__",
          [](Work* self, const barb::Pipeline& pipeline, const barb::DetectOptions& options,
             const nb::bytes& text) {
            const auto source = view(text);
            const nb::gil_scoped_release released;
            new (self) Work(pipeline, options, source);
          },
          nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("next", &next_request)
      .def("accept",
           [](Work& self, const Logits& tokens, const Logits& post) {
             self.job.accept({tokens.data(), tokens.size()}, {post.data(), post.size()});
           })
      .def(
          "result",
          [](const Work& self) {
            return barb::to_json(self.job.result(), self.text, barb::OffsetUnit::codepoints).dump();
          },
          WithoutGil());
}

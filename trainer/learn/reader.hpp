// Scores texts through LibTorch with the same jobs that ONNX Runtime drives in a scan.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/detect/job.hpp"
#include "trainer/learn/device.hpp"
#include "trainer/learn/scored_text.hpp"
#include "trainer/model/model.hpp"
#include "trainer/model/tagger.hpp"

namespace barb {

class Reader {
 public:
  // Several models are read as one ensemble.
  Reader(const std::vector<Model>& models, Manifest manifest, const Compute& compute);

  // The texts must outlive the result.
  [[nodiscard]] std::vector<ScoredText> read(std::span<const std::string_view> texts,
                                             const std::string& title) const;

 private:
  Pipeline pipeline_;
  std::vector<Tagger> taggers_;
  Compute compute_;
};

}  // namespace barb

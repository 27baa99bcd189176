#pragma once

#include "lod/masters/retention.hpp"
#include "pipeline/folders/work_folder.hpp"
#include "pipeline/source/source_base.hpp"

namespace tilewright {

// The errors with which a run stops rather than lose a picture.

struct Refusal {
  Verdict verdict;
  MasterFacts facts;
  std::filesystem::path master;
  std::optional<NamedPosition> name;
  std::optional<OnlyCopy> copy;
  CaptureName capture;  ///< The capture that this run was given.
  bool is_of_screenshot = false;
};

[[noreturn]] void refuse(const Refusal& refusal, const SourceBase& source, const CropOptions& options,
                         const WorkFolder& work);

/// Refuses a source that would replace `count` only copies. `difference` says how it differs from their
/// capture.
[[noreturn]] void refuse_replacement(const std::filesystem::path& source, std::size_t count,
                                     const std::string& difference);

}  // namespace tilewright

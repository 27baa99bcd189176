#pragma once

#include <map>
#include <optional>

#include "core/digest.hpp"
#include "pipeline/project/run_inputs.hpp"

namespace tilewright {

/// One part of a project's build: a layer, or the page by itself.
struct RecordedStep {
  std::filesystem::path folder;  ///< Where its files lie in the site.
  std::optional<std::filesystem::path> work;
  Digest options;
  PathSet inputs;
  std::vector<std::string> warnings;
  std::string report;  ///< As JSON. Empty if the step must run again, whatever has changed.
};

/// project.json in a project's work folder. It tells which layers the project made, and lets a build skip a
/// step whose options, inputs and outputs are all as they were. Without it, each step finds that out for
/// itself, which takes longer.
class BuildRecord {
 public:
  static constexpr std::string_view file_name = "project.json";
  static constexpr int format_version = 1;

  /// Reads the record. A damaged one counts as empty.
  BuildRecord(std::filesystem::path site, std::filesystem::path work);

  [[nodiscard]] const std::map<std::string, RecordedStep>& steps() const { return steps_; }
  /// The step as it was recorded, if it need not run again with these options.
  [[nodiscard]] const RecordedStep* unchanged(const std::string& name, Digest options) const;

  /// Notes a step that has just run.
  void put(const std::string& name, RecordedStep step);
  /// Notes a step that was found unchanged.
  void keep(const std::string& name) { kept_.insert(name); }
  void erase(const std::string& name) { steps_.erase(name); }

  /// Stores the record, with the present state of the files of each step that was put or kept.
  void write();

 private:
  [[nodiscard]] Digest state_of(const RecordedStep& step) const;

  std::filesystem::path site_;
  std::filesystem::path work_;
  std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  std::map<std::string, RecordedStep> steps_;
  std::map<std::string, Digest> states_;
  Digest first_manifest_;  ///< The stamp that the site's map.json had before any step.
  std::set<std::string> put_;
  std::set<std::string> kept_;
};

}  // namespace tilewright

#include "cli/project/project_build.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/project/project_steps.hpp"
#include "cli/reports/tile_report.hpp"
#include "core/io/paths.hpp"
#include "core/io/read_log.hpp"
#include "core/text/text.hpp"
#include "pipeline/layers/layer_changes.hpp"
#include "pipeline/project/build_record.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// The members of a layer's report that count what the run changed.
constexpr std::array changes_counted{"lod0_made", "parents_made", "written",  "removed",
                                     "deleted",   "pruned",       "set_aside"};

/// The report that the same run would give if it were repeated.
Json without_changes(Json report) {
  for (const char* member : changes_counted) {
    if (report.contains(member)) report[member] = 0;
  }
  return report;
}

class ProjectBuild {
 public:
  ProjectBuild(const Project& project, const GivenValues& typed, const ProjectRun& run, Console& console)
      : project_(project),
        run_(run),
        console_(console),
        plan_(plan_steps(project, typed, run.only, console)),
        record_(project.site, project.work) {}

  ExitCode build() {
    try {
      for (ProjectStep& step : plan_.steps) {
        if (step.name == page_step_name) arrange_layers();
        if (step.name != page_step_name || is_complete()) run_unless_unchanged(step);
      }
      if (plan_.steps.back().name != page_step_name) arrange_layers();
    } catch (const std::exception&) {
      // The layers that were made are the project's, even if it stops here.
      if (!layers_.empty() && keeps_record()) record_.write();
      throw;
    }
    if (run_.depfile.file) list_inputs();
    if (keeps_record()) record_.write();
    print();
    return has_damage_ ? exit_bad_data : exit_done;
  }

 private:
  [[nodiscard]] bool is_complete() const { return !run_.policy.dry_run && !run_.is_shard; }
  [[nodiscard]] bool keeps_record() const { return is_complete() && !run_.is_one_shot; }

  void tell(const std::string& text) const {
    if (console_.wants_json()) return;
    if (run_.policy.dry_run) return Console::answer(text);
    console_.summary(text);
  }

  void run_unless_unchanged(ProjectStep& step) {
    const RecordedStep* const earlier = keeps_record() && !run_.policy.force && !step.may_wait
                                            ? record_.unchanged(step.name, step.options)
                                            : nullptr;
    const bool is_page = step.name == page_step_name;
    if (!is_page)
      tell(fmt::format("Layer    {}{}\n", step.name, earlier != nullptr ? ": nothing has changed" : ""));
    console_.take_warnings();
    Json report = earlier != nullptr ? repeat(step, *earlier) : run_step(step);
    if (is_page) return;
    report["name"] = step.name;
    report["path"] = step.place.is_first ? "." : SiteLayer{step.name}.path();
    layers_.push_back(std::move(report));
  }

  Json repeat(const ProjectStep& step, const RecordedStep& earlier) {
    for (const std::string& warning : earlier.warnings) console_.warn(warning);
    inputs_.insert(earlier.inputs.begin(), earlier.inputs.end());
    record_.keep(step.name);
    return Json::parse(record_.steps().at(step.name).report);
  }

  Json run_step(ProjectStep& step) {
    const std::optional<fs::path>& work = step.command.job->work;
    const ReadLog log;
    StepResult result;
    try {
      result = step.command.run(console_);
    } catch (const UsageError& error) {
      if (step.name == page_step_name || plan_.layers.size() == 1) throw;
      throw UsageError(fmt::format("the layer {}: {}", step.name, error.what()));
    }
    tell(result.rows);
    has_damage_ = has_damage_ || result.has_damage;

    Json report = Json::parse(result.json);
    RecordedStep done{
        step.place.folder(), work, step.options,
        inputs_of_run(step.inputs, log.files(), {project_.site, project_.work, work.value_or(project_.work)}),
        console_.take_warnings()};
    // A run that changed something may have warned of that, which would be untrue the next time.
    if (!result.has_damage && !step.may_wait && (done.warnings.empty() || is_second_run(step, report)))
      done.report = without_changes(report).dump();
    inputs_.insert(done.inputs.begin(), done.inputs.end());
    record_.put(step.name, std::move(done));
    return report;
  }

  /// Whether the step has repeated the last one and made nothing, so that its warnings are lasting ones.
  [[nodiscard]] bool is_second_run(const ProjectStep& step, const Json& report) const {
    const auto earlier = record_.steps().find(step.name);
    return earlier != record_.steps().end() && earlier->second.options == step.options &&
           without_changes(report) == report;
  }

  void arrange_layers() {
    if (run_.is_shard || !manifest_if_valid(project_.site)) return;
    std::vector<std::string> order;
    const std::vector<ListedLayer> present = list_layers(project_.site);
    for (const std::string& name : plan_.layers) {
      if (std::ranges::any_of(present, [&](const ListedLayer& each) {
            return !each.place.is_first && each.layer.name == name;
          }))
        order.push_back(name);
    }
    for (const ListedLayer& listed : present) {
      if (!run_.only && std::ranges::find(plan_.layers, listed.layer.name) == plan_.layers.end())
        drop(listed);
    }
    if (is_complete() && !order.empty()) order_layers(project_.site, order, console_);
  }

  /// Removes a layer that the file no longer has, if the project made it and its work folder is still there.
  void drop(const ListedLayer& listed) {
    const std::string& name = listed.layer.name;
    const auto made = record_.steps().find(name);
    const std::optional<fs::path> work = made == record_.steps().end() ? std::nullopt : made->second.work;
    if (!work || !is_present(*work)) {
      return console_.note(fmt::format(
          "The site's layer {0} is not in {1}, and stays. `tilewright layers --remove {0}` removes it", name,
          to_text(project_.path)));
    }
    tell(fmt::format("Layer    {}: no longer in {}, and {} from the site. Its work folder {} stays\n", name,
                     to_text(project_.path), is_complete() ? "removed" : "to be removed", to_text(*work)));
    dropped_.push_back(name);
    if (!is_complete()) return;
    remove_layer(project_.site, name, console_);
    record_.erase(name);
  }

  void list_inputs() {
    inputs_.insert(project_.path.lexically_normal());
    write_depfile(run_.depfile, project_.site / manifest_name,
                  with_contents(inputs_, {project_.site, project_.work}), is_complete() && !has_damage_,
                  console_);
  }

  /// The first layer's report, with the counts of all layers.
  [[nodiscard]] Json as_json() const {
    Json json = layers_.front();
    json.erase("name");
    json.erase("path");
    for (const char* member :
         {"tiles", "lod0_tiles", "lod0_made", "parents_made", "written", "removed", "skipped_sea"}) {
      std::size_t sum = 0;
      for (const Json& layer : layers_) sum += layer.value(member, std::size_t{0});
      json[member] = sum;
    }
    json["damaged"] = Json::array();
    for (const Json& layer : layers_) {
      for (const Json& fault : layer.value("damaged", Json::array())) json["damaged"].push_back(fault);
    }
    json["layers"] = layers_;
    json["removed_layers"] = dropped_;
    return json;
  }

  void print() const {
    if (console_.wants_json()) return Console::answer(as_json());
    if (run_.policy.dry_run)
      return Console::answer(std::string("This was a dry run; nothing was changed.\n"));
    const bool is_archived =
        std::ranges::any_of(plan_.steps, [](const ProjectStep& step) { return step.command.job->archive; });
    console_.summary(fmt::format("Time     {:.1f} s\n{}\n", console_.time_running().value,
                                 run_.is_shard ? after_shards : how_to_open(project_.site, is_archived)));
  }

  const Project& project_;
  const ProjectRun& run_;
  Console& console_;
  ProjectSteps plan_;
  BuildRecord record_;

  PathSet inputs_;
  Json layers_ = Json::array();
  std::vector<std::string> dropped_;
  bool has_damage_ = false;
};

}  // namespace

ExitCode build_project(const Project& project, const GivenValues& typed, const ProjectRun& run,
                       Console& console) {
  return ProjectBuild(project, typed, run, console).build();
}

}  // namespace tilewright

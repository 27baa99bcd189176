#include "cli/project/project_steps.hpp"

#include <fmt/format.h>

#include "cli/config.hpp"
#include "cli/options/values.hpp"
#include "cli/options/viewer_options.hpp"
#include "core/io/paths.hpp"

namespace tilewright {
namespace {

using KeySet = std::set<std::string, std::less<>>;
/// A step's entries by their keys. One from the command line has the line 0.
using StepEntries = std::map<std::string, ConfigEntry>;

const KeySet& height_keys() {
  static const KeySet keys{"heights", "height-scale", "height-offset", "flip-heights"};
  return keys;
}

/// The keys that hold for every layer. Any other at the top of the file describes the source there.
bool is_shared_key(const std::string& key) {
  static const KeySet keys{"map",     "extent",      "maps",     "sea-level", "format",  "quality",
                           "chroma",  "progressive", "layout",   "levels",    "archive", "force",
                           "dry-run", "explain",     "one-shot", "shard"};
  return keys.contains(key) || height_keys().contains(key);
}

bool is_page_key(const std::string& key) {
  static const KeySet keys = [] {
    ViewerSettings unused;
    KeySet all;
    for (const Option& option : viewer_options(unused)) all.insert(option.long_name().substr(2));
    return all;
  }();
  return keys.contains(key) && !height_keys().contains(key);
}

/// The keys that concern the build as a whole, and no one step.
bool is_key_of_whole(const std::string& key) {
  return key == "layer" || key == "work" || key == "output" || key.starts_with("depfile");
}

const Option* option_of_step(const StepCommand& command, const std::string& key) {
  const auto option = std::ranges::find(command.options, "--" + key, &Option::long_name);
  return option == command.options.end() || is_key_of_whole(key) ? nullptr : &*option;
}

const ConfigEntry* entry_in(const LayerTable& table, std::string_view key) {
  const auto entry = std::ranges::find(table.entries, key, &ConfigEntry::name);
  return entry == table.entries.end() ? nullptr : &*entry;
}

bool asks_for_transparency(const LayerTable& table) {
  const ConfigEntry* const entry = entry_in(table, "transparent");
  return entry != nullptr && entry->values == std::vector<std::string>{"true"};
}

class StepPlanner {
 public:
  StepPlanner(const Project& project, const GivenValues& typed, std::optional<std::string> only,
              Reporter& reporter)
      : project_(project), only_(std::move(only)), reporter_(reporter), tables_(project.layers) {
    for (const auto& [option, values] : typed) {
      const std::string key = option->long_name().substr(2);
      typed_.push_back(
          {"", key, option->kind == Option::Kind::flag ? std::vector<std::string>{"true"} : values, 0});
    }
    imply_topo_table();
    check_names();
  }

  ProjectSteps plan() {
    ProjectSteps planned;
    if (project_.source) planned.layers.emplace_back(imagery_layer);
    for (const LayerTable& table : tables_) planned.layers.push_back(table.name);
    if (only_ && std::ranges::find(planned.layers, *only_) == planned.layers.end()) {
      throw UsageError(fmt::format("{} has no layer {}. It has {}", to_text(project_.path), *only_,
                                   fmt::join(planned.layers, ", ")));
    }

    if (project_.source && is_wanted(imagery_layer) && !awaits_capture())
      planned.steps.push_back(first_layer_step());
    for (const LayerTable& table : tables_) {
      ProjectStep step = layer_step(table);  // An error in any table is reported, whichever layer is built.
      if (is_wanted(table.name)) planned.steps.push_back(std::move(step));
    }
    if (!planned.steps.front().place.is_first) planned.steps.push_back(page_alone());
    refuse_unused_options();
    return planned;
  }

 private:
  [[nodiscard]] bool is_wanted(std::string_view name) const { return !only_ || *only_ == name; }

  [[nodiscard]] bool has_key(std::string_view key) const {
    const auto is_it = [&](const ConfigEntry& entry) {
      return entry.name == key &&
             (entry.section.empty() || entry.section == "build" || entry.section == "topo");
    };
    return std::ranges::any_of(project_.entries, is_it) || std::ranges::any_of(typed_, is_it);
  }

  /// Features, or heights and nothing else, ask for a topographic layer without a table.
  void imply_topo_table() {
    const bool has_topo = std::ranges::any_of(
        tables_, [](const LayerTable& table) { return entry_in(table, "source") == nullptr; });
    const bool is_empty = !project_.source && tables_.empty();
    if (!has_topo && (has_key("features") || (is_empty && has_key("heights"))))
      tables_.push_back({std::string(topo_layer), 1});
    if (!project_.source && tables_.empty()) {
      throw UsageError(
          fmt::format("{} describes nothing to build. Give it a `source`, `heights` or a [layer.NAME] "
                      "table, or run `tilewright build SOURCE SITE`",
                      to_text(project_.path)));
    }
  }

  void check_names() const {
    KeySet taken;
    if (project_.source) taken.emplace(imagery_layer);
    for (const LayerTable& table : tables_) {
      std::string name;
      Option{.names = "a layer's table", .binding = store(name, read_layer_name)}.set(
          table.name, project_.context_of(table.line));
      if (!taken.insert(lower_case(name)).second)
        throw UsageError(fmt::format("{}another layer has the name {}", project_.context_of(table.line),
                                     lower_case(name)));
    }
  }

  /// Before the first screenshot is taken, the other layers can be built already.
  bool awaits_capture() {
    const std::optional<Manifest> root = manifest_if_valid(project_.site);
    const bool has_imagery = root && root->layers.first && !root->layers.is_first_drawn();
    if (only_ || tables_.empty() || has_imagery || !has_key("plan") || has_key("watch") ||
        is_present(project_.source.value()))
      return false;
    reporter_.warn(fmt::format("there is no folder {} yet, so the site gets no imagery",
                               to_text(project_.source.value())));
    is_waiting_ = true;
    return true;
  }

  /// Adds the entries at the top of the file and in the commands' sections that `is_taken` accepts.
  void take_from_file(const StepCommand& command, StepEntries& entries,
                      const std::function<bool(const std::string&)>& is_taken) const {
    for (const std::string& section : {std::string(), std::string("build"), command.name}) {
      for (const ConfigEntry& entry : project_.entries) {
        const bool is_own_section = section == "topo" && !is_page_key(entry.name);
        if (entry.section == section && option_of_step(command, entry.name) != nullptr &&
            (is_own_section || is_taken(entry.name)))
          entries[entry.name] = entry;
      }
    }
  }

  void take_typed(const StepCommand& command, StepEntries& entries,
                  const std::function<bool(const std::string&)>& is_taken) {
    for (const ConfigEntry& entry : typed_) {
      if (option_of_step(command, entry.name) == nullptr || !is_taken(entry.name)) continue;
      entries[entry.name] = entry;
      used_.insert(entry.name);
    }
  }

  void take_table(const LayerTable& table, const StepCommand& command, StepEntries& entries) const {
    if (entry_in(table, "heights") != nullptr)
      std::erase_if(entries, [](const auto& entry) { return height_keys().contains(entry.first); });
    for (const ConfigEntry& entry : table.entries) {
      if (entry.name == "source" || entry.name == "work") continue;
      const std::string key = entry.name == "title" ? "layer-title" : entry.name;
      if (is_page_key(key) || key == "watch") {
        throw UsageError(
            fmt::format("{}{} is not for one layer. Move it to the top of the file, before the first table",
                        project_.context_of(entry.line), key));
      }
      if (option_of_step(command, key) == nullptr) refuse_unknown_key(entry, command);
      entries[key] = entry;
    }
  }

  [[noreturn]] void refuse_unknown_key(const ConfigEntry& entry, const StepCommand& command) const {
    std::vector<std::string> keys{"source", "title"};
    for (const Option& option : command.options) {
      if (option.kind != Option::Kind::argument) keys.push_back(option.long_name().substr(2));
    }
    std::erase(keys, entry.name);
    const std::optional<std::string> closest = closest_word(entry.name, keys);
    throw UsageError(fmt::format("{}a layer {} a source has no option \"{}\"{}",
                                 project_.context_of(entry.line), command.name == "topo" ? "without" : "with",
                                 entry.name, closest ? fmt::format("; did you mean \"{}\"?", *closest) : ""));
  }

  [[nodiscard]] std::optional<std::filesystem::path> path_in(const LayerTable& table,
                                                             const std::string& key) const {
    std::optional<std::filesystem::path> path;
    if (const ConfigEntry* const entry = entry_in(table, key))
      set_from_entry({.names = key, .binding = store(path, read_path)}, *entry,
                     project_.context_of(entry->line));
    return path;
  }

  /// Sets the options, and gives the step its folders.
  [[nodiscard]] ProjectStep finished(ProjectStep step, const StepEntries& entries,
                                     const std::optional<std::filesystem::path>& own_work = {}) const {
    TileJob& job = *step.command.job;
    job.site = project_.site;
    if (!job.source.empty()) step.inputs.insert(job.source);
    for (const auto& [key, entry] : entries) {
      const Option& option = *option_of_step(step.command, key);
      set_from_entry(option, entry, entry.line == 0 ? "" : project_.context_of(entry.line));
      step.options = key_of(step.options, key, fmt::format("{}", fmt::join(entry.values, "\n")));
      step.inputs.merge(inputs_named(option, entry.values));
    }
    step.may_wait = entries.contains("watch");
    const bool is_one_shot = entries.contains("one-shot") && entries.at("one-shot").values.front() == "true";
    if (!is_one_shot && step.name != page_step_name)
      job.work = own_work.value_or(step.place.work_in(project_.work));
    if (!job.layer.title) job.layer.title = default_layer_title(step.name);
    step.options = key_of(step.options, TILEWRIGHT_VERSION, step.command.name, to_text(job.source),
                          to_text(step.place.folder()), to_text(job.work.value_or("")), given_encoding());
    return step;
  }

  /// --encoding is no option of a step, but changes how it reads its inputs.
  [[nodiscard]] std::string given_encoding() const {
    std::string encoding;
    for (const auto* entries : {&project_.entries, &typed_}) {
      for (const ConfigEntry& entry : *entries) {
        if (entry.name == "encoding") encoding += fmt::format("{} ", fmt::join(entry.values, " "));
      }
    }
    return encoding;
  }

  ProjectStep first_layer_step() {
    ProjectStep step{std::string(imagery_layer), {project_.site}, build_step()};
    step.command.job->source = project_.source.value();
    StepEntries entries;
    const auto all = [](const std::string& /*key*/) { return true; };
    take_from_file(step.command, entries, all);
    take_typed(step.command, entries, all);
    return finished(std::move(step), entries);
  }

  /// A topographic map that comes first lies at the site's root, as `topo` puts it in an empty folder.
  [[nodiscard]] LayerPlace place_of(const LayerTable& table) const {
    const bool may_be_first = !project_.source && &table == &tables_.front() && table.name == topo_layer &&
                              entry_in(table, "source") == nullptr && !asks_for_transparency(table);
    return may_be_first ? place_topo(project_.site, {})
                        : LayerPlace{project_.site, table.name, std::nullopt, false};
  }

  ProjectStep layer_step(const LayerTable& table) {
    const std::optional<std::filesystem::path> source = path_in(table, "source");
    ProjectStep step{table.name, place_of(table), source ? build_step() : topo_step()};
    TileJob& job = *step.command.job;
    job.source = source.value_or("");
    if (!step.place.is_first) job.layer = {.name = table.name, .leaves_page = true};

    const StepCommand of_sources = build_step();
    // `owns_rest` is for the keys that would describe the source at the top of the file.
    const auto takes = [&](bool owns_rest) {
      return [&, owns_rest](const std::string& key) {
        if (is_page_key(key)) return step.place.is_first || (key == "styles" && !source);
        return is_shared_key(key) || (key == "prune" && source) ||
               option_of_step(of_sources, key) == nullptr ||
               (owns_rest && (key != "layer-title" || only_ || step.place.is_first));
      };
    };
    StepEntries entries;
    take_from_file(step.command, entries, takes(!project_.source));
    // JPEG for all layers is not meant for a transparent one, which then gets its default.
    if (asks_for_transparency(table) && entries.contains("format") &&
        entries.at("format").values.size() == 1 &&
        lower_case(entries.at("format").values.at(0)).starts_with("jp"))
      entries.erase("format");
    take_table(table, step.command, entries);
    if (is_wanted(table.name)) take_typed(step.command, entries, takes(only_ || !project_.source));
    if (!source && !entries.contains("heights")) {
      throw UsageError(
          fmt::format("{}the layer {} needs a `source`, or `heights` to draw a topographic map from",
                      project_.context_of(table.line), table.name));
    }
    return finished(std::move(step), entries, path_in(table, "work"));
  }

  ProjectStep page_alone() {
    ProjectStep step{std::string(page_step_name), {project_.site}, page_step()};
    const auto takes = [](const std::string& key) { return is_page_key(key) || height_keys().contains(key); };
    StepEntries entries;
    take_from_file(step.command, entries, takes);
    take_typed(step.command, entries, takes);
    return finished(std::move(step), entries);
  }

  void refuse_unused_options() const {
    const StepCommand of_sources = build_step();
    for (const ConfigEntry& entry : typed_) {
      if (!is_waiting_ && option_of_step(of_sources, entry.name) != nullptr && !used_.contains(entry.name))
        throw UsageError(
            fmt::format("--{} is for a layer with a source, and this build has none", entry.name));
    }
  }

  const Project& project_;
  std::optional<std::string> only_;
  Reporter& reporter_;
  std::vector<LayerTable> tables_;
  std::vector<ConfigEntry> typed_;
  KeySet used_;  ///< The typed options that some step has taken.
  bool is_waiting_ = false;
};

}  // namespace

ProjectSteps plan_steps(const Project& project, const GivenValues& typed,
                        const std::optional<std::string>& only, Reporter& reporter) {
  return StepPlanner(project, typed, only, reporter).plan();
}

}  // namespace tilewright

#include "pipeline/project/build_record.hpp"

#include <nlohmann/json.hpp>

#include "core/io/input_file.hpp"
#include "core/io/paths.hpp"
#include "core/io/read_log.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"
#include "export/index/link_back.hpp"
#include "export/site/manifest.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> texts_in(const Json& list) {
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string))
    throw FormatError("a list is damaged");
  return list.get<std::vector<std::string>>();
}

RecordedStep step_from(const Members& members) {
  RecordedStep step{.folder = to_path(members.text("folder")),
                    .options = parse_digest(members.text("options")).value_or(Digest{}),
                    .warnings = texts_in(members.any("warnings"))};
  if (members.has("work")) step.work = to_path(members.text("work"));
  if (members.has("report") && members.any("report").is_object()) step.report = members.any("report").dump();
  for (const std::string& input : texts_in(members.any("inputs"))) step.inputs.insert(to_path(input));
  return step;
}

Json step_as_json(const RecordedStep& step, Digest state) {
  Json json{{"folder", to_text(step.folder)},
            {"options", to_text(step.options)},
            {"state", to_text(state)},
            {"inputs", Json::array()},
            {"warnings", step.warnings}};
  if (step.work) json["work"] = to_text(*step.work);
  for (const fs::path& input : step.inputs) json["inputs"].push_back(to_text(input));
  if (!step.report.empty()) json["report"] = Json::parse(step.report);
  return json;
}

Digest stamp_of(const fs::path& file) { return status_of(file).value_or(FileStatus{}).stamp; }

/// Stands for the name and the stamp of each file in a folder, whatever the order in which they are listed.
/// The files of named layers and the record itself do not count.
std::uint64_t stamps_in(const fs::path& folder, bool is_top = true) {
  std::uint64_t sum = 0;
  list_folder(folder, [&](const FolderEntry& entry) {
    const std::string name = is_top ? to_text(entry.path.filename()) : "";
    if (name == layers_folder || name == BuildRecord::file_name || name.starts_with('.')) return;
    if (entry.is_folder && !entry.is_link) {
      sum += stamps_in(entry.path, false);
    } else if (const std::optional<FileStatus> status = status_of(entry.path)) {
      sum += key_of(to_text(entry.path), status->stamp).value;
    }
  });
  return sum;
}

}  // namespace

BuildRecord::BuildRecord(fs::path site, fs::path work)
    : site_(std::move(site)), work_(std::move(work)), first_manifest_(stamp_of(site_ / manifest_name)) {
  const fs::path path = work_ / file_name;
  try {
    read_json_file(path, "Remove it", [&](const Json& json) {
      refuse_newer_format(path, json, format_version);
      for (const auto& item : Members(json).any("steps").items()) {
        const Members members(item.value());
        steps_[item.key()] = step_from(members);
        states_[item.key()] = parse_digest(members.text("state")).value_or(Digest{});
      }
    });
  } catch (const InputError&) {
    steps_.clear();
  }
}

Digest BuildRecord::state_of(const RecordedStep& step) const {
  Digest state =
      key_of(program_stamp(), to_text(current_folder()), stamp_of(site_ / manifest_name),
             is_below_front_page(site_), stamps_in(step.folder), step.work ? stamps_in(*step.work) : 0);
  for (const fs::path& input : with_contents(step.inputs, {site_, work_})) {
    state = key_of(state, to_text(input), stamp_of(input));
  }
  return state;
}

const RecordedStep* BuildRecord::unchanged(const std::string& name, Digest options) const {
  const auto step = steps_.find(name);
  const auto state = states_.find(name);
  if (step == steps_.end() || state == states_.end() || step->second.report.empty() ||
      step->second.options != options)
    return nullptr;
  return state_of(step->second) == state->second ? &step->second : nullptr;
}

void BuildRecord::put(const std::string& name, RecordedStep step) {
  steps_[name] = std::move(step);
  put_.insert(name);
}

void BuildRecord::write() {
  const bool has_changed = !put_.empty() || stamp_of(site_ / manifest_name) != first_manifest_;
  Json steps = Json::object();
  for (auto& [name, step] : steps_) {
    if (put_.contains(name) || (has_changed && kept_.contains(name))) {
      states_[name] = state_of(step);
      // An input that changed during the run, or just before it, may have been read in another state.
      if (is_any_newer(with_contents(step.inputs, {site_, work_}), started_ - file_settling_time))
        step.report.clear();
    }
    steps[name] = step_as_json(step, states_[name]);
  }
  update_file(work_ / file_name,
              bytes_of(to_text(Json{{"format_version", format_version}, {"steps", steps}})));
}

}  // namespace tilewright

#include "pipeline/layers/layer_place.hpp"

#include <algorithm>

#include "core/io/paths.hpp"
#include "core/text/text.hpp"
#include "pipeline/folders/work_folder.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// The place of the named layer whose folder is `folder`, if a site above it lists one.
std::optional<LayerPlace> layer_at(const fs::path& folder, const LayerChoice& choice) {
  for (const fs::path& path : {without_dots(folder), without_dots(absolute_path(folder))}) {
    if (path.parent_path().filename() != layers_folder) continue;
    const fs::path site = path.parent_path().has_parent_path() ? path.parent_path().parent_path() : ".";
    const std::optional<Manifest> manifest = manifest_if_valid(site);
    const std::string name = to_text(path.filename());
    if (manifest && manifest->layers.find(name) != nullptr)
      return LayerPlace{site, name, choice.title, false};
  }
  return std::nullopt;
}

std::optional<LayerPlace> named_place(const fs::path& site, const LayerChoice& choice) {
  refuse_device_as_folder(site);
  std::optional<LayerPlace> inner = layer_at(site, choice);
  if (inner && choice.name && *choice.name != inner->name)
    throw UsageError(to_text(site) + " is itself a layer; --layer goes with the site " +
                     to_text(inner->site));
  if (inner || !choice.name) return inner;
  return LayerPlace{site, *choice.name, choice.title, false, choice.leaves_page};
}

bool is_layer_name(const std::string& name) {
  try {
    return !read_layer_name(name).empty();
  } catch (const FormatError&) {
    return false;
  }
}

}  // namespace

fs::path LayerPlace::work_in(const fs::path& site_work) const {
  return is_first && name == imagery_layer ? site_work : site_work / layers_folder / name;
}

fs::path LayerPlace::default_work() const { return work_in(default_work_folder(site)); }

LayerPlace place_imagery(const fs::path& site, const LayerChoice& choice) {
  return named_place(site, choice).value_or(LayerPlace{.site = site, .title = choice.title});
}

LayerPlace place_topo(const fs::path& site, const LayerChoice& choice) {
  if (const std::optional<LayerPlace> named = named_place(site, choice)) return *named;
  const std::optional<Manifest> root = manifest_if_valid(site);
  const SiteLayers layers = layers_on_disk(site, root ? root->layers : SiteLayers{});
  // Without a map.json, tiles may be those of a build that was stopped, or of shards.
  const auto has_imagery_work = [&] { return status_of(default_work_folder(site) / WorkFolder::state_name); };
  const bool has_imagery =
      root ? layers.first && !layers.is_first_drawn()
           : (is_present(site / "tiles") || is_present(site / "LODS")) && has_imagery_work();
  return {site, std::string(topo_layer), choice.title, !has_imagery && layers.find(topo_layer) == nullptr};
}

SiteLayers layers_on_disk(const fs::path& site, SiteLayers listed) {
  std::erase_if(listed.named, [&](const SiteLayer& layer) { return !is_folder(site / layer.path()); });
  std::set<std::string> names;
  for (const FolderEntry& entry : entries_of(site / layers_folder))
    names.insert(to_text(entry.path.filename()));
  for (const std::string& name : names) {
    const fs::path folder = site / layers_folder / to_path(name);
    if (listed.find(name) != nullptr || !is_layer_name(name) || listed.named.size() >= most_layers ||
        !status_of(folder / SiteFiles::list_name))
      continue;
    if (const std::optional<Manifest> manifest = manifest_if_valid(folder))
      listed.put({name, default_layer_title(name), manifest->is_transparent});
  }
  return listed;
}

std::optional<Manifest> frame_around(const fs::path& site, SiteLayers layers) {
  std::vector<SiteLayer> lowest_first = layers.named;
  std::stable_partition(lowest_first.begin(), lowest_first.end(),
                        [](const SiteLayer& layer) { return !layer.is_transparent; });
  std::optional<Manifest> frame;
  for (const SiteLayer& layer : lowest_first) {
    const std::optional<Manifest> manifest = manifest_if_valid(site / layer.path());
    if (!manifest) continue;
    if (!frame) frame = manifest;
    if (!frame->map) frame->map = manifest->map;
    frame->bounds = frame->bounds.joined(manifest->bounds);
  }
  if (!frame) return std::nullopt;
  layers.first.reset();
  frame->layers = std::move(layers);
  frame->coverage.assign(static_cast<std::size_t>(frame->levels), {});
  frame->is_archived = false;
  frame->is_transparent = false;
  frame->contour_interval.reset();
  frame->legend.clear();
  return frame;
}

}  // namespace tilewright

#include "core/site/manifest_file.hpp"

#include "core/site/site_files.hpp"

namespace tilewright {

void read_manifest_file(const std::filesystem::path& path, const std::string& remedy,
                        const std::function<void(const ManifestPlace&, const Members&)>& read_rest) {
  read_json_file(path, remedy, [&](const Json& json) {
    const Members members(json);
    if (members.has("format_version")) refuse_newer_format(path, json, site_format_version);
    ManifestPlace place;
    if (members.has("step")) place.step = members.length("step");
    if (members.has("origin")) place.origin = members.point("origin");
    read_rest(place, members);
  });
}

}  // namespace tilewright

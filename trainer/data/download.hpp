#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace barb {

// $BARB_CACHE, else barb/ in the user's cache folder.
std::filesystem::path cache_folder();

// The file appears whole or not at all. A `sha256` that is not empty must match.
void download(const std::string& url, const std::filesystem::path& path, const std::string& sha256 = {});

// A folder as it is, or a Hugging Face model ("owner/name" or "owner/name@revision") whose `files` are
// fetched into the cache.
std::filesystem::path fetch_checkpoint(const std::string& name, const std::vector<std::string>& files);

}  // namespace barb

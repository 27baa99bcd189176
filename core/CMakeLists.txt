file(GLOB posix_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" io/posix/*.cpp)
file(GLOB windows_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" io/windows/*.cpp)
file(GLOB jpeg_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" image/jpeg/*.cpp)
if(WIN32)
  set(other_platform ${posix_sources})
else()
  set(other_platform ${windows_sources})
endif()
tilewright_library(core
  EXCEPT ${other_platform}
  UNBATCHED image/formats/grey_samples.cpp image/formats/vips_calls.cpp image/formats/vips_colours.cpp
    image/formats/vips_picture.cpp ${jpeg_sources}
    ${posix_sources} ${windows_sources}
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE JPEG::JPEG OpenCV::imgproc PkgConfig::deflate PkgConfig::isal PkgConfig::stb PkgConfig::vips
    PkgConfig::xxhash)

include(CheckLibraryExists)
check_library_exists("${xxhash_LINK_LIBRARIES}" XXH3_64bits_update_dispatch "" xxhash_dispatches)
if(xxhash_dispatches AND EXISTS "${xxhash_INCLUDEDIR}/xxh_x86dispatch.h")
  set_source_files_properties(digest.cpp PROPERTIES COMPILE_DEFINITIONS TILEWRIGHT_XXHASH_DISPATCH)
endif()

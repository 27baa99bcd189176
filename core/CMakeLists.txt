tilewright_library(core
  SOURCES
    bytes.cpp camera_log.cpp capture_plan.cpp chart.cpp
    colour.cpp csv.cpp digest.cpp error.cpp file_reader.cpp file_writer.cpp image.cpp input_file.cpp
    journal.cpp json.cpp loose_json.cpp loose_json_parser.cpp manifest_file.cpp parallel.cpp picture_file.cpp
    picture_type.cpp png_chunks.cpp png_unfilter.cpp png_unfilter_x86.cpp png_window.cpp png_writer.cpp
    quick_deflate.cpp resample.cpp screenshot_folder.cpp screenshot_name.cpp site_files.cpp spreadsheet_number.cpp
    stb_picture.cpp text.cpp tile_grid.cpp tile_layout.cpp word_lines.cpp
    $<IF:$<PLATFORM_ID:Windows>,platform_windows.cpp,platform_posix.cpp>
  UNBATCHED vips_picture.cpp
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE OpenCV::imgproc PkgConfig::deflate PkgConfig::isal PkgConfig::stb PkgConfig::vips PkgConfig::xxhash)

include(CheckLibraryExists)
check_library_exists("${xxhash_LINK_LIBRARIES}" XXH3_64bits_update_dispatch "" xxhash_dispatches)
if(xxhash_dispatches AND EXISTS "${xxhash_INCLUDEDIR}/xxh_x86dispatch.h")
  set_source_files_properties(digest.cpp PROPERTIES COMPILE_DEFINITIONS TILEWRIGHT_XXHASH_DISPATCH)
endif()

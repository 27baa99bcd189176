tilewright_library(capture
  SOURCES
    addon_files.cpp island.cpp island_colours.cpp landform.cpp photograph.cpp planning.cpp played_editor.cpp
    settlement.cpp simulate.cpp simulation_truth.cpp
  PUBLIC tilewright::world
  PRIVATE OpenCV::imgproc)

file(GLOB addon_scripts CONFIGURE_DEPENDS addon/Scripts/WorkbenchGame/Tilewright/*.c)
tilewright_embed(tilewright_capture addon_sources "${CMAKE_CURRENT_SOURCE_DIR}/addon/addon.gproj" ${addon_scripts})

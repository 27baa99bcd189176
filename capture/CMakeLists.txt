tilewright_library(capture
  PUBLIC tilewright::world
  PRIVATE OpenCV::imgproc)

file(GLOB addon_scripts CONFIGURE_DEPENDS addon/Scripts/WorkbenchGame/Tilewright/*.c)
tilewright_embed(tilewright_capture addon_sources "${CMAKE_CURRENT_SOURCE_DIR}/addon/addon.gproj" ${addon_scripts})

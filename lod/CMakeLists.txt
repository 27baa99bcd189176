tilewright_library(lod
  PUBLIC tilewright::core
  PRIVATE OpenCV::core)

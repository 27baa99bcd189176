tilewright_library(capture
  SOURCES island.cpp island_colours.cpp landform.cpp photograph.cpp settlement.cpp simulate.cpp simulation_truth.cpp
  PUBLIC tilewright::world
  PRIVATE OpenCV::imgproc)

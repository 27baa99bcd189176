tilewright_library(crop
  SOURCES
    calibration.cpp camera_grid.cpp capture.cpp measure_pitch.cpp pair_pitch.cpp patch_match.cpp pitch_fit.cpp
    screenshot_source.cpp
  PUBLIC tilewright::core
  PRIVATE Eigen3::Eigen OpenCV::imgproc)

tilewright_library(crop
  PUBLIC tilewright::world
  PRIVATE Eigen3::Eigen OpenCV::imgproc)

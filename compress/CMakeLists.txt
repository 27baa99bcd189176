tilewright_library(compress
  PUBLIC tilewright::world
  PRIVATE OpenCV::imgproc)

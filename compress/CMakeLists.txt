tilewright_library(compress
  PUBLIC tilewright::world
  PRIVATE JPEG::JPEG OpenCV::imgproc)

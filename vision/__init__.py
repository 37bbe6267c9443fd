"""Pixels in; located codes and groups of cards out."""

import os

# OpenCV reads these once, as it loads. The first two keep its and FFmpeg's chatter off the terminal;
# without the third, Windows can take a minute to open a webcam.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

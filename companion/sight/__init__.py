"""Turns pictures into what has changed where. The box's own process never loads this."""

import os

# One thread leaves the other cores to the box, and each further one costs memory.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
# What goes wrong is reported in the box's own words.
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

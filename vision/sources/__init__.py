"""Where pictures come from: cameras, photos and video files."""

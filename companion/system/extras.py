"""Whether the camera's libraries, which are an extra, have been installed."""

from importlib.util import find_spec

INSTALL_CAMERA = "Install the camera's libraries, in the box's folder: pip install '.[camera]'"


def has_camera_libraries() -> bool:
    return find_spec("cv2") is not None

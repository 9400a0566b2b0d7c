"""Each player's paint and shape. A colour never stands alone, since not everyone can see it."""

from math import cos, sin, tau

PAINT = {
    "red": "#e5322d",
    "yellow": "#ffd21f",
    "green": "#2fa84f",
    "blue": "#2673e6",
    "orange": "#ff8a1e",
    "purple": "#8e4ad1",
    "pink": "#ff8fc4",
    "white": "#ffffff",
}
_TINT = "#ff00ff"
"""In the art, this stands for the player's paint."""
SHAPE = {
    "red": "circle",
    "yellow": "star",
    "green": "triangle",
    "blue": "square",
    "orange": "diamond",
    "purple": "cross",
    "pink": "heart",
    "white": "hexagon",
}


def tinted(svg: str, player: str) -> str:
    """Returns a piece of art in a player's paint, or in white if it is nobody's."""
    return svg.replace(_TINT, PAINT.get(player, PAINT["white"]))


def outline(shape: str) -> list[tuple[float, float]]:
    """Returns the corners of a player's shape, from -1 to 1 with y downwards."""
    match shape:
        case "star":
            return _ring(10, 1.0, 0.5)
        case "triangle":
            return [(0, -0.95), (0.98, 0.72), (-0.98, 0.72)]
        case "square":
            return [(-0.76, -0.76), (0.76, -0.76), (0.76, 0.76), (-0.76, 0.76)]
        case "diamond":
            return [(0, -1), (0.74, 0), (0, 1), (-0.74, 0)]
        case "cross":
            arm = [(-0.33, -0.92), (0.33, -0.92), (0.33, -0.33)]
            half = arm + [(-y, x) for x, y in arm]
            return half + [(-x, -y) for x, y in half]
        case "heart":
            return [_on_heart(tau * step / 40) for step in range(40)]
        case "hexagon":
            return _ring(6, 0.96)
    return _ring(40, 0.86)


def _ring(corners: int, *radii: float) -> list[tuple[float, float]]:
    """Returns evenly spread corners, from the top, which take the radii in turn."""
    rays = ((tau * n / corners, radii[n % len(radii)]) for n in range(corners))
    return [(radius * sin(angle), -radius * cos(angle)) for angle, radius in rays]


def _on_heart(t: float) -> tuple[float, float]:
    height = 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)
    return 0.95 * sin(t) ** 3, -height / 16.5 - 0.1

"""Builds the cases' STL files into build/hardware and checks them. Needs OpenSCAD and trimesh."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "hardware" / "case"
STAND = SOURCES / "camera_stand.scad"
PICTURES = ROOT / "docs" / "pictures" / "hardware"
CASES = {
    "box": ("box.scad", []),
    "box-oled": ("box.scad", ['screen="ssd1306"']),
    "base": ("base.scad", []),
    "remote": ("base.scad", ["remote=true"]),
}
BACKGROUND = "#f8f8f8"  # that of OpenSCAD's Tomorrow scheme
PICTURED = ("box", "remote")
CAMERAS = {"closed": "0,0,0,58,0,140,0", "open": "0,0,0,22,0,0,0"}


class CannotBuild(Exception):
    pass


def openscad(source: Path, target: Path, values: list[str], *flags: str) -> bool:
    """Renders a model. Returns False if it is empty, which OpenSCAD reports as a failure."""
    target.unlink(missing_ok=True)
    defined = [f"-D{value}" for value in values]
    command = ["openscad", "--hardwarnings", *flags, *defined, "-o", str(target), str(source)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode == 0:
        return True
    complained = "ERROR" in run.stderr or "WARNING" in run.stderr
    if "top level object is empty" in run.stderr and not complained:
        return False
    raise CannotBuild(f"OpenSCAD failed on {source.name}:\n{run.stderr.strip()}")


def mesh_fault(stl: Path) -> str:
    """Why a mesh is not one printable solid, or the empty string if it is."""
    import trimesh  # Only the dev extra has it, and drawing the pictures does not need it.

    mesh = trimesh.load_mesh(stl)
    if not mesh.is_watertight:
        return "not manifold: an edge does not join exactly two faces"
    if not mesh.is_volume:
        return "faces point inwards"
    if mesh.body_count != 1:
        return f"in {mesh.body_count} pieces"
    return ""


def clash_fault(source: Path, stl: Path, values: list[str]) -> str:
    """Says if bought parts run into the case or each other, or returns the empty string."""
    if openscad(source, stl, [*values, 'part="clashes"']):
        return f"parts overlap; {stl.name} shows where"
    return ""


def build(source: Path, stl: Path, values: list[str]) -> str:
    """Builds an STL file, and returns what is wrong with it, if anything."""
    return mesh_fault(stl) if openscad(source, stl, values) else "empty"


def report(name: str, fault: str) -> bool:
    """Prints a check's result, and returns whether it passed."""
    print(f"{name}: {fault or 'ok'}", flush=True)
    return not fault


def build_case(name: str, folder: Path) -> bool:
    file, values = CASES[name]
    source = SOURCES / file
    passed = []
    for part in ("shell", "floor"):
        stl = folder / f"{name}-{part}.stl"
        passed.append(report(stl.name, build(source, stl, [*values, f'part="{part}"'])))
    fault = clash_fault(source, folder / f"{name}-clashes.stl", values)
    return report(f"{name}, room for the parts", fault) and all(passed)


def draw_case(name: str) -> None:
    file, values = CASES[name]
    for view, camera in CAMERAS.items():
        with tempfile.TemporaryDirectory() as scratch:
            large = Path(scratch) / "large.png"
            flags = ["--imgsize=2400,1800", "--colorscheme=Tomorrow", "--viewall", "--autocenter"]
            flags.append(f"--camera={camera}")
            openscad(SOURCES / file, large, [*values, f'part="{view}"'], *flags)
            picture = Image.open(large).convert("RGB")
        background = Image.new("RGB", picture.size, BACKGROUND)
        picture = picture.crop(ImageChops.difference(picture, background).getbbox())
        picture.thumbnail((620, 260))
        picture = ImageOps.expand(picture, 10, BACKGROUND).quantize(256, Image.Quantize.MAXCOVERAGE)
        picture.save(PICTURES / f"{name}-{view}.png", optimize=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}; all by default")
    parser.add_argument(
        "--pictures", action="store_true", help="redraw the docs' pictures instead; needs a display"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no case is called {min(unknown)}; choose from {', '.join(CASES)}")
    if not shutil.which("openscad"):
        raise CannotBuild("OpenSCAD is missing: sudo apt install openscad")
    if arguments.pictures:
        for name in PICTURED:
            draw_case(name)
        return 0
    folder = ROOT / "build" / "hardware"
    folder.mkdir(parents=True, exist_ok=True)
    passed = [report("knob.stl", build(SOURCES / "knob.scad", folder / "knob.stl", []))]
    for part in ("foot", "head"):
        stl = folder / f"camera-stand-{part}.stl"
        passed.append(report(stl.name, build(STAND, stl, [f'part="{part}"'])))
    passed += [build_case(name, folder) for name in arguments.cases or CASES]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ModuleNotFoundError as missing:
        sys.exit(f"{missing.name} is missing: pip install trimesh scipy")
    except CannotBuild as problem:
        sys.exit(str(problem))

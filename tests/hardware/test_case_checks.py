"""The checks of tools/build_hardware.py pass what is sound and fail what is not."""

import shutil

import pytest

from tools.build_hardware import SOURCES, STAND, CannotBuild, build, clash_fault, mesh_fault

trimesh = pytest.importorskip("trimesh", reason="the case checks need trimesh and scipy")
pytest.importorskip("scipy", reason="the case checks need trimesh and scipy")
needs_openscad = pytest.mark.skipif(not shutil.which("openscad"), reason="needs OpenSCAD")


def cube(x=0, y=0):
    return trimesh.creation.box().apply_translation([x, y, 0])


def cube_with(change):
    return trimesh.Trimesh(cube().vertices, change(cube().faces))


@pytest.mark.parametrize(
    ("mesh", "fault"),
    [
        pytest.param(cube(), "", id="a cube"),
        pytest.param(cube_with(lambda faces: faces[1:]), "not manifold", id="a face missing"),
        pytest.param(cube() + cube(1, 1), "not manifold", id="cubes that share an edge"),
        pytest.param(cube_with(lambda faces: faces[:, ::-1]), "faces point inwards", id="inverted"),
        pytest.param(cube() + cube(3), "in 2 pieces", id="a loose piece"),
    ],
)
def test_only_one_closed_solid_passes(tmp_path, mesh, fault):
    mesh.export(tmp_path / "part.stl")
    assert mesh_fault(tmp_path / "part.stl").partition(":")[0] == fault


@needs_openscad
def test_a_post_that_misses_the_floor_is_caught(tmp_path):
    stl = tmp_path / "floor.stl"
    assert build(SOURCES / "box.scad", stl, ['part="floor"']) == ""
    assert build(SOURCES / "box.scad", stl, ['part="floor"', "pi_at=[-70,0]"]) == "in 3 pieces"


@needs_openscad
def test_a_base_too_low_for_its_button_is_caught(tmp_path):
    stl = tmp_path / "clashes.stl"
    assert clash_fault(SOURCES / "base.scad", stl, []) == ""
    assert "overlap" in clash_fault(SOURCES / "base.scad", stl, ["$size=[130,130,50]"])


@needs_openscad
def test_a_knob_small_enough_to_swallow_is_refused(tmp_path):
    with pytest.raises(CannotBuild, match="choking hazard"):
        build(SOURCES / "knob.scad", tmp_path / "knob.stl", ["knob_diameter=30"])


@needs_openscad
def test_a_camera_stand_that_leans_too_far_for_the_box_is_refused(tmp_path):
    with pytest.raises(CannotBuild, match="35 degrees"):
        build(STAND, tmp_path / "head.stl", ['part="head"', "tilt=45"])

// A stand that holds a camera over the board: a foot, and a head, joined by a wooden dowel.
// The foot is clamped to the table. The head has a slotted plate, which takes a Pi's camera module,
// the screw of a webcam's tripod socket, or two rubber bands round a phone.
include <dimensions.scad>

part = "standing";  // foot, head or standing
dowel = 20;         // its diameter
dowel_length = 550;
tilt = 25;          // of the camera, from straight down
socket = 50;
socket_wall = 5;
foot = [120, 90, 8];
plate = [120, 76, 5];
module_holes = [21, 12.5];

outer = dowel + 2 * socket_wall;
assert(tilt <= 35, "the box cannot find a board at more than 35 degrees");

module bore(depth) cylinder(d = dowel + 2 * play, h = depth, $fn = 48);
module screw_hole(z) translate([0, 0, z]) rotate([90, 0, 0]) cylinder(d = 3.4, h = outer, $fn = 16);

module stand_foot() difference() {
    union() {
        translate([-foot.x + outer, -foot.y / 2, 0]) linear_extrude(foot.z)
            offset(r = 10, $fn = 24) offset(delta = -10) square([foot.x, foot.y]);
        cylinder(d1 = 1.6 * outer, d2 = outer, h = foot.z + socket, $fn = 48);
    }
    translate([0, 0, foot.z]) bore(socket + 1);
    screw_hole(foot.z + 0.7 * socket);
}

// In the head, the plate lies on the print bed with the camera's side up, and the socket leans.
module along_the_dowel() translate([0, 0, plate.z + outer / 2 * sin(tilt)]) rotate([0, -tilt, 0]) children();

module stand_head() difference() {
    union() {
        translate([-outer / 2, -plate.y / 2, 0]) linear_extrude(plate.z)
            offset(r = 10, $fn = 24) offset(delta = -10) square([plate.x, plate.y]);
        hull() {
            cylinder(d = outer, h = 1, $fn = 48);
            along_the_dowel() cylinder(d = outer, h = socket, $fn = 48);
        }
    }
    along_the_dowel() {
        bore(socket + 1);
        screw_hole(0.6 * socket);
    }
    translate([plate.x - outer / 2 - 22, 0, -1]) linear_extrude(plate.z + 2) {
        for (x = [-1, 1], y = [-1, 1])
            translate([x * module_holes.y, y * module_holes.x] / 2) circle(d = 2.2, $fn = 12);
        translate([-22, 0]) square([3, 19], center = true);  // for the ribbon
        translate([-40, 0]) circle(d = 6.8, $fn = 24);       // for a quarter-inch screw
        for (x = [-45, 0], y = [-1, 1]) translate([x, y * plate.y / 2]) circle(d = 8, $fn = 16);
    }
}

if (part == "foot") stand_foot();
else if (part == "head") stand_head();
else {
    color("#d9534f") stand_foot();
    color("burlywood") translate([0, 0, foot.z]) cylinder(d = dowel, h = dowel_length, $fn = 24);
    color("#d9534f") translate([0, 0, foot.z + dowel_length]) rotate([180, 0, 0]) rotate([0, tilt, 0])
        translate([0, 0, -plate.z - outer / 2 * sin(tilt)]) stand_head();
}

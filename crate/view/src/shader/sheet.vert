uniform vec3 centre;
uniform vec3 across;
uniform vec3 along;
// 1 puts it behind everything, also behind what lies below it.
uniform float behind;
in vec2 corner;
out vec2 onSheet;

void main() {
    onSheet = corner;
    gl_Position = projectNearer(centre + across * corner.x + along * corner.y, 1.5);
    if (behind > 0.0) gl_Position.z = gl_Position.w * 0.999999;
}

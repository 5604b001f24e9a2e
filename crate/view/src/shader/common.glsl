// Positions are measured from the picture's origin, and pixels are CSS pixels.
uniform mat4 viewProjection;
uniform vec2 viewport;
// The eye and 1 in perspective; the way to it and 0 in the top view.
uniform vec4 eye;
// A pixel is x + y * depth metres across.
uniform vec2 pixelSize;
uniform float slice;
uniform float dark;
uniform float stale;
// How far the blocks being drawn have moved.
uniform vec3 shift;

// Results that are out of date lose most of their colour.
vec3 aged(vec3 color) {
    return mix(color, vec3(dot(color, vec3(0.3, 0.5, 0.2))), 0.6 * stale);
}

vec3 toEye(vec3 point) {
    return normalize(eye.xyz - point * eye.w);
}

float metresPerPixel(vec3 point) {
    return pixelSize.x + pixelSize.y * abs((viewProjection * vec4(point, 1.0)).w);
}

// Nearer by some pixels' worth of depth, at the same place on the screen.
vec4 projectNearer(vec3 point, float pixels) {
    return viewProjection * vec4(point + toEye(point) * pixels * metresPerPixel(point), 1.0);
}

// The corner of a quad that a vertex of its two triangles stands for.
vec2 quadCorner(int vertex) {
    int bit = 1 << (vertex % 6);
    return vec2((bit & 0x16) != 0, (bit & 0x34) != 0);
}

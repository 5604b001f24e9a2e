in vec3 position;
out vec4 paint;
out float height;

void main() {
    gl_Position = projectNearer(position + shift, 1.6);
    // From far off they would only be noise.
    paint = vec4(0.12, 0.13, 0.18, 0.42 * (1.0 - smoothstep(0.06, 0.3, metresPerPixel(position))));
    height = position.y + shift.y;
}

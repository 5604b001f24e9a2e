// In steps of the grid: x and z of the sheet's centre, and in y its reach.
uniform vec3 steps;
in vec2 onSheet;
out vec4 pixel;

void main() {
    vec2 at = steps.xz + onSheet * steps.y;
    vec2 perPixel = max(fwidth(at), 1e-5);
    float lines = max(0.45 * grid(at, perPixel), grid(at / 8.0, perPixel / 8.0));
    float fade = 1.0 - smoothstep(0.3, 1.0, length(onSheet));
    pixel = vec4(mix(vec3(0.2, 0.25, 0.35), vec3(0.7, 0.76, 0.9), dark), 0.17 * lines * fade);
}

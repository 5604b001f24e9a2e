uniform float playerHeight;
uniform vec3 tint;
in vec3 position;
in vec3 normal;
in vec3 foot;
out vec3 color;

// From far off, players grow so that they stay this many pixels tall.
const float LEAST_PIXELS = 13.0;

void main() {
    vec3 point = foot + position * max(playerHeight, LEAST_PIXELS * metresPerPixel(foot));
    gl_Position = foot.y > slice ? vec4(2.0, 2.0, 2.0, 1.0) : viewProjection * vec4(point, 1.0);
    // A dark rim and a light middle show on any floor.
    vec3 middle = mix(tint, vec3(1.0), position.y > 0.72 ? 0.55 : 0.0);
    color = mix(tint * tint * 0.5, middle, max(dot(normal, toEye(point)), 0.0));
}

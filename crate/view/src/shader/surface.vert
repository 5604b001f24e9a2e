uniform mat4 sunProjection;
uniform float shadowTexel;
in vec3 position;
in ivec4 normal;
in uvec4 color;
out vec3 place;
out vec3 underSun;
flat out vec3 facing;
flat out vec4 paint;
flat out int finish;

void main() {
    place = position + shift;
    finish = normal.w >> 4;
    facing = normalize(vec3(normal.xyz));
    paint = vec4(color) / 255.0;
    // Lifted off the side that shows, so that a face does not shade itself.
    vec3 outward = faceforward(facing, -toEye(place), facing);
    underSun = (sunProjection * vec4(place + outward * shadowTexel * 2.0, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = projectNearer(place, 0.07 * float(normal.w & 15));
}

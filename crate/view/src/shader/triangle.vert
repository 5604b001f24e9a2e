in vec3 position;
in uvec4 color;
out vec4 paint;
out float height;

void main() {
    gl_Position = projectNearer(position, 2.0);
    paint = vec4(color) / 255.0;
    height = position.y;
}

uniform mat4 sunProjection;
in vec3 position;
out float height;

void main() {
    height = position.y;
    gl_Position = sunProjection * vec4(position, 1.0);
}

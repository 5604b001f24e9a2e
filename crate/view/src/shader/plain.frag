in vec4 paint;
in float height;
out vec4 pixel;

void main() {
    if (height > slice) discard;
    pixel = paint;
}

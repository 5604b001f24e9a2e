uniform sampler2D image;
uniform float opacity;
in vec2 onSheet;
out vec4 pixel;

void main() {
    pixel = texture(image, onSheet * vec2(0.5, -0.5) + 0.5) * vec4(1.0, 1.0, 1.0, opacity);
}

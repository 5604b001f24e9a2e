uniform sampler2D sheet;
uniform float opacity;
in vec2 onSheet;
out vec4 pixel;

void main() {
    pixel = texture(sheet, onSheet, -0.6) * vec4(1.0, 1.0, 1.0, opacity);
}

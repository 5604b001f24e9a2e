uniform float iconPixels;
// Above 0, its width in the level.
uniform float iconMetres;
uniform float columns;
in vec3 position;
// Its place in the sheet, and the height of its foot.
in vec2 iconAndFoot;
out vec2 onSheet;

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    // From far off they shrink, so as not to bury the level.
    float pixels = clamp(2.6 / metresPerPixel(position), iconPixels * 0.6, iconPixels);
    if (iconMetres > 0.0) pixels = clamp(iconMetres / metresPerPixel(position), iconPixels * 0.6, iconPixels * 5.0);
    gl_Position = projectNearer(position, pixels * 0.5);
    gl_Position.xy += (corner * 2.0 - 1.0) * pixels / viewport * gl_Position.w;
    if (iconAndFoot.y > slice) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    float row = floor((iconAndFoot.x + 0.5) / columns);
    onSheet = (vec2(iconAndFoot.x - row * columns, columns - 1.0 - row) + corner) / columns;
}

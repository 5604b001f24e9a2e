// Lines a pixel wide, which fade before they crowd.
float grid(vec2 at, vec2 perPixel) {
    vec2 lines = (1.0 - min(abs(fract(at + 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - smoothstep(0.12, 0.4, perPixel));
    return max(lines.x, lines.y);
}

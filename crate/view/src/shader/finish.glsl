// 1 on lines that lie `spacing` apart and are `width` wide, fading before they crowd.
float ruled(float at, float spacing, float width, float perPixel) {
    float away = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
    float line = clamp((0.5 * width - away) / perPixel + 0.5, 0.0, 1.0);
    return mix(line, width / spacing, smoothstep(0.25, 0.6, perPixel / spacing));
}

float zigzag(float at) {
    return abs(fract(at) - 0.5);
}

// The colour and opacity of a face that has a `Finish`.
vec4 finished(vec4 color, int finish, vec2 at, float perPixel) {
    float shade = 0.0;
    if (finish == 1) {
        shade = 0.3 * ruled(at.x, 0.25, 0.025, perPixel);
    } else if (finish == 2) {
        shade = 0.42 * max(ruled(at.x + 0.125, 0.25, 0.05, perPixel), ruled(at.y + 0.3, 0.75, 0.07, perPixel));
    } else if (finish == 3) {
        vec2 bent = at + 0.3 * vec2(zigzag(at.y * 1.7 + at.x * 0.6), zigzag(at.x * 2.3 - at.y * 0.4));
        shade = 0.55 * max(ruled(bent.x, 0.7, 0.035, perPixel), ruled(bent.y, 0.85, 0.035, perPixel));
    } else if (finish == 4) {
        shade = 0.45 * ruled(at.x + at.y, 0.7, 0.24, 1.4 * perPixel);
    } else if (finish == 5) {
        float crest = ruled(at.y + 0.09 * sin(at.x * 5.0), 0.8, 0.05, perPixel);
        return mix(color, vec4(0.9, 0.96, 1.0, 0.7), 0.6 * crest);
    } else if (finish == 6) {
        return vec4(color.rgb, color.a * (1.0 + 2.5 * ruled(at.x - at.y, 0.7, 0.07, 1.4 * perPixel)));
    }
    return vec4(color.rgb * (1.0 - shade), color.a);
}

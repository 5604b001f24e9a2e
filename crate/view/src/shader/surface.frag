uniform highp sampler2D shadowMap;
uniform vec3 toSun;
in vec3 place;
in vec3 underSun;
flat in vec3 facing;
flat in vec4 paint;
flat in int finish;
out vec4 pixel;

float sunlit() {
    vec2 at = underSun.xy * vec2(textureSize(shadowMap, 0)) - 0.5;
    ivec2 first = ivec2(at);
    vec4 lit = step(underSun.z - 0.0002, vec4(
        texelFetch(shadowMap, first, 0).r, texelFetch(shadowMap, first + ivec2(1, 0), 0).r,
        texelFetch(shadowMap, first + ivec2(0, 1), 0).r, texelFetch(shadowMap, first + 1, 0).r));
    vec2 along = fract(at);
    return mix(mix(lit.x, lit.y, along.x), mix(lit.z, lit.w, along.x), along.y);
}

void main() {
    vec3 size = abs(facing);
    vec3 own = place - shift;
    vec2 across = size.y > 0.5 ? own.xz : size.x > size.z ? own.zy : own.xy;
    vec2 perPixel = max(fwidth(across), 1e-5);
    if (place.y > slice) discard;

    vec3 normal = gl_FrontFacing ? facing : -facing;
    float sun = max(dot(normal, toSun), 0.0) * sunlit();
    vec3 sky = vec3(0.69, 0.715, 0.77) + normal.y * 0.11 + normal.z * 0.02 - abs(normal.x) * 0.05;
    vec3 light = sky + vec3(0.36, 0.32, 0.23) * sun;
    vec4 coat = finish > 0 ? finished(paint, finish, across, max(perPixel.x, perPixel.y)) : paint;
    vec3 color = coat.rgb * light * mix(vec3(1.0), vec3(0.60, 0.62, 0.68), dark);
    if (normal.y > 0.3 && heatOpacity > 0.0 && paint.a == 1.0) {
        vec4 heat = heatAt(place);
        // Barely shaded, so that it can be read against the legend.
        color = mix(color, heat.rgb * (0.88 + 0.14 * sun), heat.a);
    }
    color *= 1.0 - 0.085 * max(grid(across, perPixel), grid(across / 8.0, perPixel / 8.0));
    if (fogGrid.w > 0.0) color = fogged(color, place, normal);
    pixel = vec4(color, coat.a);
}

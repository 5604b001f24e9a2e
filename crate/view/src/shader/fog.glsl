// Reads what watch/fog.rs packs.
uniform highp sampler2D fogColumns;
uniform highp sampler2D fogPatches;
uniform highp sampler2D fogPlaces;
// Where the first column begins, and a column's side, which is 0 without fog.
uniform vec4 fogGrid;
uniform vec2 fogSize;

vec2 fogEntry(highp sampler2D list, int index) {
    // three-d stores the first row last.
    ivec2 size = textureSize(list, 0);
    return texelFetch(list, ivec2(index % size.x, size.y - 1 - index / size.x), 0).rg;
}

// How clear a column's highest floor below `top` is, and 1 if it has one.
vec2 clearness(vec2 column, float top) {
    if (min(column.x, column.y) < 0.0 || any(greaterThanEqual(column, fogSize))) return vec2(0.0);
    ivec2 span = ivec2(fogEntry(fogColumns, int(column.y * fogSize.x + column.x)));
    for (int index = span.x + span.y - 1; index >= span.x; index--) {
        vec2 found = fogEntry(fogPatches, index);
        if (found.x <= top) return vec2(fogEntry(fogPlaces, int(found.y)).x, 1.0);
    }
    return vec2(0.0);
}

vec3 fogged(vec3 color, vec3 point, vec3 normal) {
    // A wall is as well known as the floor before it.
    vec3 local = point - fogGrid.xyz + normal * vec3(0.45, 0.0, 0.45);
    float top = local.y + 0.1 + 0.7 * max(normal.y, 0.0);
    vec2 at = local.xz / fogGrid.w - 0.5;
    vec2 first = floor(at);
    vec2 along = at - first;
    vec2 sum = mix(
        mix(clearness(first, top), clearness(first + vec2(1.0, 0.0), top), along.x),
        mix(clearness(first + vec2(0.0, 1.0), top), clearness(first + 1.0, top), along.x), along.y);
    vec3 fog = dot(color, vec3(0.3, 0.5, 0.2)) * mix(vec3(0.44, 0.48, 0.58), vec3(0.3, 0.33, 0.42), dark);
    return mix(fog, color, sum.x / max(sum.y, 0.001));
}

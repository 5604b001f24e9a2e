// Reads what heat.rs packs.
uniform highp sampler2D heatPages;
uniform highp sampler2D heatAtlas;
uniform sampler2D heatRamp;
// Where the first cell begins, and a cell's side.
uniform vec4 heatGrid;
uniform float heatOpacity;
uniform float heatCrisp;

const int PAGE = 16;
// Metres between a face and the heat that belongs on it. A crisp tile may span more of a slope.
const vec2 REACH = vec2(0.65, 0.95);

// three-d stores the first row last.
vec2 fetch(highp sampler2D from, ivec2 at) {
    return texelFetch(from, ivec2(at.x, textureSize(from, 0).y - 1 - at.y), 0).rg;
}

vec4 heatAt(vec3 point) {
    vec3 local = point - heatGrid.xyz;
    vec2 cell = local.xz / heatGrid.w;
    ivec2 page = ivec2(cell) / PAGE;
    if (min(cell.x, cell.y) < 0.0 || any(greaterThanEqual(page, textureSize(heatPages, 0)))) return vec4(0.0);

    ivec2 layers = ivec2(fetch(heatPages, page));
    ivec2 within = ivec2(cell) % PAGE;
    int width = textureSize(heatAtlas, 0).x;
    float nearest = mix(REACH.x, REACH.y, heatCrisp);
    int corners = 0;
    for (int layer = layers.x; layer < layers.x + layers.y; layer++) {
        int index = (layer * PAGE + within.y) * PAGE + within.x;
        vec2 found = fetch(heatAtlas, ivec2(index % width, index / width));
        if (found.y > 0.0 && abs(found.x - local.y) < nearest) {
            nearest = abs(found.x - local.y);
            corners = int(found.y);
        }
    }
    vec4 values = vec4((ivec4(corners) >> ivec4(0, 6, 12, 18)) & 63);
    vec2 along = mix(fract(cell), step(0.5, fract(cell)), heatCrisp);
    float share = mix(mix(values.x, values.y, along.x), mix(values.z, values.w, along.x), along.y) / 63.0;
    vec3 color = textureLod(heatRamp, vec2((share * 63.0 + 0.5) / 64.0, 0.5), 0.0).rgb;
    float cover = mix(smoothstep(0.0, 0.22, share), step(0.001, share), heatCrisp);
    return vec4(aged(color), heatOpacity * mix(1.0, 0.5, stale) * cover);
}

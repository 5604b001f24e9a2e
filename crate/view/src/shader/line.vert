in vec4 startAndWidth;
in vec3 end;
in uvec4 color;
out vec4 paint;
out float height;

// Moves an end that lies behind the eye up to the near plane.
vec4 inFront(vec4 own, vec4 other) {
    float behind = own.z + own.w;
    return behind < 0.0 ? mix(own, other, behind / (behind - other.z - other.w)) : own;
}

void main() {
    vec4 a = projectNearer(startAndWidth.xyz, 3.0);
    vec4 b = projectNearer(end, 3.0);
    vec4 from = inFront(a, b);
    vec4 to = inFront(b, a);
    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * viewport + 1e-6);
    vec2 corner = quadCorner(gl_VertexID);
    gl_Position = mix(from, to, corner.x);
    gl_Position.xy += vec2(-along.y, along.x) * (corner.y * 2.0 - 1.0) * startAndWidth.w / viewport * gl_Position.w;
    if (max(a.z + a.w, b.z + b.w) < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    paint = vec4(color) / 255.0;
    height = mix(startAndWidth.y, end.y, corner.x);
}

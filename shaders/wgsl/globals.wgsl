// Mirrors the structs of the same names in src/lib.rs.

struct Atmosphere {
    zenith: vec3f,
    fog: vec3f,
    afterglow: vec3f,
    ambient: vec3f,
    moonlight: vec3f,
    lantern: vec3f,
    to_moon: vec4f,
    fog_m: f32,
    clear_m: f32,
    wind: vec2f,
}

struct Latch {
    marker_px: vec2f,
    marker_radius_px: f32,
    tag: u32,
    wireframe: f32,
    squares: f32,
    square_levels: vec2f,
}

struct Globals {
    view_projection: mat4x4f,
    shadow_projection: mat4x4f,
    eye: vec4f,
    window_px: vec4f,
    atmosphere: Atmosphere,
    latch: Latch,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The corners of a four-vertex strip, from -1 to 1.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
}

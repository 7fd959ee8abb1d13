// Drawn at the window's own resolution.

const SQUARE_PX = 32.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    // A square's grey level, or below 0 for the marker.
    @location(1) level: f32,
}

struct Shade {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

struct Text {
    @builtin(position) clip: vec4f,
    @location(0) in_atlas: vec2f,
    @location(1) color: vec4f,
}

// The scene, or the font's atlas.
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn stretch_vertex(@builtin(vertex_index) index: u32, @location(0) in_scene: vec2f, @location(1) w: f32) -> Corner {
    return Corner(vec4f(quad_corner(index), 0.0, 1.0) * w, in_scene, 0.0);
}

@fragment
fn stretch_fragment(in: Corner) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, in.at);
}

fn clip_of(at_px: vec2f) -> vec4f {
    return vec4f((at_px / globals.window_px.xy * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

@vertex
fn shade_vertex(@location(0) at_px: vec2f, @location(1) color: vec4f) -> Shade {
    return Shade(clip_of(at_px), color);
}

@fragment
fn shade_fragment(in: Shade) -> @location(0) vec4f {
    return in.color;
}

@vertex
fn text_vertex(@location(0) at_px: vec2f, @location(1) in_atlas: vec2f, @location(2) color: vec4f) -> Text {
    return Text(clip_of(at_px), in_atlas, color);
}

@fragment
fn text_fragment(in: Text) -> @location(0) vec4f {
    return in.color * textureSample(picture, picture_sampler, in.in_atlas);
}

// Instance 0 is the gaze marker; 1 and 2 are the photodiode squares.
@vertex
fn latch_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) part: u32) -> Corner {
    let corner = quad_corner(index);
    var at_px = globals.latch.marker_px + corner * globals.latch.marker_radius_px;
    var level = -1.0;
    if part > 0u {
        let middle_px = vec2f((f32(part) - 0.5) * SQUARE_PX, globals.window_px.y - SQUARE_PX / 2.0);
        at_px = middle_px + corner * globals.latch.squares * SQUARE_PX / 2.0;
        level = select(globals.latch.square_levels.x, globals.latch.square_levels.y, part == 2u);
    }
    return Corner(clip_of(at_px), corner, level);
}

@fragment
fn latch_fragment(in: Corner) -> @location(0) vec4f {
    let ring = 1.0 - smoothstep(0.04, 0.1, abs(length(in.at) - 0.88));
    return select(vec4f(vec3f(in.level), 1.0), vec4f(0.7, 0.6, 0.75, 0.75) * ring, in.level < -0.5);
}

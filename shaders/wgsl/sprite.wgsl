// Contact shadows, glows, shock waves and particles: shapes cut from a quad, with no texture.

struct Sprite {
    @location(0) position: vec3f,
    @location(1) shape: u32,
    @location(2) right: vec3f,
    @location(3) color: vec4f,
    @location(4) up: vec3f,
}

struct Quad {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) at: vec2f,
    @location(2) @interpolate(flat, either) shape: u32,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Quad {
    let corner = quad_corner(index);
    let position = sprite.position + sprite.right * corner.x + sprite.up * corner.y;
    let fog = fog_share(distance(sprite.position, globals.eye.xyz), sprite.position.y);
    return Quad(globals.view_projection * vec4f(position, 1.0), sprite.color * (1.0 - fog * fog), corner, sprite.shape);
}

@fragment
fn sprite_fragment(in: Quad) -> @location(0) vec4f {
    let radius2 = dot(in.at, in.at);
    let inside = max(1.0 - radius2, 0.0);
    let side = abs(in.at);
    // In the order of `Shape`: soft, ring, diamond, star.
    var cover = inside * inside;
    cover = select(cover, min(inside * 14.0, 1.0) * radius2 * radius2 * radius2 * radius2, in.shape == 1u);
    cover = select(cover, step(side.x + side.y, 1.0), in.shape == 2u);
    cover = select(cover, clamp((inside * inside * 0.16 - side.x * side.y) * 12.0, 0.0, 1.0), in.shape == 3u);
    return in.color * cover;
}

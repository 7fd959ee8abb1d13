// Ground, trees and sky.

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

struct Shadowed {
    @builtin(position) clip: vec4f,
    @location(0) shade: vec3f,
    @location(1) moonlit: vec3f,
    @location(2) in_shadow_map: vec3f,
}

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

fn light_scenery(vertex: Vertex, instance: Instance) -> Shadowed {
    let placed = place_in_wind(vertex, instance);
    let distance_m = distance(placed.position, globals.eye.xyz);
    let direction = (placed.position - globals.eye.xyz) / distance_m;
    let fog = fog_share(distance_m, placed.position.y);
    let glow = vertex.properties.z;
    let color = albedo(vertex, instance);
    let light = mix(sky_and_lantern_light(placed.normal, direction, distance_m), vec3f(1.0), glow);
    // An offset along the normal keeps the surface from shadowing itself.
    let in_map = globals.shadow_projection * vec4f(placed.position + placed.normal * 0.08, 1.0);
    return Shadowed(
        globals.view_projection * vec4f(placed.position, 1.0),
        mix(color * light, sky_color(direction), mix(fog, fog * fog, glow)),
        color * moonlight(placed.normal) * (1.0 - fog) * (1.0 - glow),
        vec3f(in_map.xy * vec2f(0.5, -0.5) + 0.5, in_map.z),
    );
}

@vertex
fn scenery_vertex(vertex: Vertex, instance: Instance) -> Painted {
    let lit = light_scenery(vertex, instance);
    // With no shadow map, a fixed share of the moonlight approximates the mix of light and shadow.
    return Painted(lit.clip, lit.shade + lit.moonlit * 0.6);
}

@fragment
fn painted_fragment(in: Painted) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

@vertex
fn shadowed_vertex(vertex: Vertex, instance: Instance) -> Shadowed {
    return light_scenery(vertex, instance);
}

@fragment
fn shadowed_fragment(in: Shadowed) -> @location(0) vec4f {
    let texel = 1.0 / f32(textureDimensions(shadow_map).x);
    var lit = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let at = in.in_shadow_map.xy + quad_corner(tap) * texel * 0.75;
        lit += 0.25 * textureSampleCompareLevel(shadow_map, shadow_sampler, at, in.in_shadow_map.z);
    }
    return vec4f(in.shade + in.moonlit * lit * 1.3, 1.0);
}

@vertex
fn scenery_caster_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.shadow_projection * vec4f(place_in_wind(vertex, instance).position, 1.0);
}

@vertex
fn sky_vertex(vertex: Vertex, instance: Instance) -> Painted {
    let clip = globals.view_projection * vec4f(vertex.position, 0.0);
    let color = mix(sky_color(normalize(vertex.position)), albedo(vertex, instance), vertex.color.a);
    return Painted(vec4f(clip.xy, clip.w * 0.99999, clip.w), color);
}

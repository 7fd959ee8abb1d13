// Things that move or can be looked at. Their three materials differ in pattern and brightness as
// well as hue: plain is warm and solid, first sight is bright lines on dark, noticed is pale and solid.

const WIRE = vec3f(0.82, 0.42, 1.0);
const WIRE_FILL = vec3f(0.16, 0.03, 0.3);
const NOTICED = vec3f(0.55, 0.87, 1.0);
const THREAT_LIGHT = vec3f(1.1, 1.03, 0.9);

struct Actor {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    // Barycentric, from the vertex's place in its triangle, so the wireframe needs no line mode.
    @location(1) corner: vec3f,
    @location(2) wireframe: f32,
}

fn light_actor(placed: Placed, vertex: Vertex, instance: Instance) -> Painted {
    let distance_m = distance(placed.position, globals.eye.xyz);
    let direction = (placed.position - globals.eye.xyz) / distance_m;
    // A threat stands out only within range, so that it is highlighted only while a look at it can count.
    let in_range = 1.0 - smoothstep(globals.atmosphere.clear_m * 0.96, globals.atmosphere.clear_m * 1.1, distance(instance.position, globals.eye.xyz));
    let threat = instance.material.w * in_range;
    let shading = 0.72 + 0.36 * dot(placed.normal, vec3f(-0.45, 0.6, 0.66));
    let grazing = 1.0 - abs(dot(placed.normal, direction));

    let natural = sky_and_lantern_light(placed.normal, direction, distance_m) + moonlight(placed.normal);
    let light = mix(mix(natural, THREAT_LIGHT * shading, threat), vec3f(1.0), vertex.properties.z);
    let base = albedo(vertex, instance);
    let noticed = NOTICED * shading * (0.72 + 0.4 * base.g) + 0.25 * grazing * grazing;
    var color = mix(base * light, noticed, instance.material.y * (1.0 - vertex.properties.z));
    color = mix(color, vec3f(1.0), instance.material.z);

    let fog = fog_share(distance_m, placed.position.y) * (1.0 - 0.85 * threat);
    return Painted(globals.view_projection * vec4f(placed.position, 1.0), mix(color, sky_color(direction), fog));
}

// For what has neither a pose nor a wireframe, such as the weapon in hand.
@vertex
fn rigid_actor_vertex(vertex: Vertex, instance: Instance) -> Painted {
    return light_actor(place(vertex.position, vertex.normal.xyz, instance), vertex, instance);
}

@vertex
fn actor_vertex(@builtin(vertex_index) index: u32, vertex: Vertex, instance: Instance) -> Actor {
    let lit = light_actor(place_posed(vertex, instance), vertex, instance);
    let latched = select(0.0, globals.latch.wireframe, instance.tag != 0u && instance.tag == globals.latch.tag);
    let is_left_out = vertex.color.a + instance.tint.a == 0.0;
    return Actor(select(lit.clip, vec4f(2.0, 2.0, 2.0, 1.0), is_left_out), lit.color, vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u)), max(instance.material.x, latched));
}

@fragment
fn actor_fragment(in: Actor) -> @location(0) vec4f {
    let to_edge_px = in.corner / max(fwidth(in.corner), vec3f(1e-6));
    let half_width_px = max(0.6, globals.window_px.y / 900.0);
    let line = 1.0 - smoothstep(half_width_px - 0.4, half_width_px + 0.4, min(to_edge_px.x, min(to_edge_px.y, to_edge_px.z)));
    return vec4f(mix(in.color, mix(WIRE_FILL, WIRE, line), in.wireframe), 1.0);
}

@vertex
fn actor_caster_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.shadow_projection * vec4f(place_posed(vertex, instance).position, 1.0);
}

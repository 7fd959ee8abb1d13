// From a model's vertex and its instance to the world.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) color: vec4f,
    // joint, tint, glow, sway
    @location(3) properties: vec4f,
}

struct Instance {
    @location(4) position: vec3f,
    @location(5) tag: u32,
    @location(6) rotation: vec4f,
    @location(7) scale: vec3f,
    @location(8) tint: vec4f,
    @location(9) pose: vec3f,
    // wireframe, noticed, flash, threat
    @location(10) material: vec4f,
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

@group(0) @binding(1) var poses: texture_2d<f32>;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn place(position: vec3f, normal: vec3f, instance: Instance) -> Placed {
    return Placed(
        instance.position + rotate(instance.rotation, position * instance.scale),
        rotate(instance.rotation, normalize(normal / instance.scale)),
    );
}

fn place_in_wind(vertex: Vertex, instance: Instance) -> Placed {
    var placed = place(vertex.position, vertex.normal.xyz, instance);
    let gust = mix(globals.atmosphere.wind.x, globals.atmosphere.wind.y, fract(instance.position.x * 0.37 + vertex.position.x * 0.2));
    placed.position.x += gust * vertex.properties.w;
    return placed;
}

fn pose_row(column: i32, row: f32) -> vec4f {
    let before = textureLoad(poses, vec2i(column, i32(row)), 0);
    return mix(before, textureLoad(poses, vec2i(column, i32(ceil(row))), 0), fract(row));
}

fn joint_row(column: i32, pose: vec3f) -> vec4f {
    return mix(pose_row(column, pose.x), pose_row(column, pose.y), pose.z);
}

fn place_posed(vertex: Vertex, instance: Instance) -> Placed {
    let column = 3 * i32(round(vertex.properties.x * 255.0));
    let joint = mat3x4f(joint_row(column, instance.pose), joint_row(column + 1, instance.pose), joint_row(column + 2, instance.pose));
    return place(vec4f(vertex.position, 1.0) * joint, vec4f(vertex.normal.xyz, 0.0) * joint, instance);
}

fn albedo(vertex: Vertex, instance: Instance) -> vec3f {
    return vertex.color.rgb * mix(vec3f(1.0), instance.tint.rgb, vertex.properties.y);
}

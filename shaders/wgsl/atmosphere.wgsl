// Light, fog and sky. All of it is worked out for each vertex: weak machines are limited by fill rate.

// Fog takes this same colour, so fully fogged things blend into the sky with no seam.
fn sky_color(direction: vec3f) -> vec3f {
    let ahead = max(-direction.z, 0.0);
    let ahead2 = ahead * ahead;
    let glow = ahead2 * ahead2 * ahead2 * smoothstep(-0.12, 0.05, direction.y);
    let low = mix(globals.atmosphere.fog, globals.atmosphere.afterglow, glow);
    let height = clamp(direction.y * 2.1, 0.0, 1.0);
    return mix(low, globals.atmosphere.zenith, height * (2.0 - height));
}

fn fog_share(distance_m: f32, height_m: f32) -> f32 {
    let clear = clamp(1.06 - distance_m * 1.06 / globals.atmosphere.fog_m, 0.0, 1.0);
    let mist = clamp(1.0 - height_m * 0.4, 0.0, 1.0);
    return 1.0 - clear * mix(1.0, clear, 0.15 + 0.45 * mist);
}

fn moonlight(normal: vec3f) -> vec3f {
    return globals.atmosphere.moonlight * max(dot(normal, globals.atmosphere.to_moon.xyz), 0.0);
}

fn sky_and_lantern_light(normal: vec3f, direction: vec3f, distance_m: f32) -> vec3f {
    let facing = 0.4 + 0.6 * max(-dot(normal, direction), 0.0);
    let sky = 0.78 + 0.3 * normal.y + 0.12 * normal.x;
    return globals.atmosphere.ambient * sky + globals.atmosphere.lantern * facing / (1.0 + distance_m * distance_m * 0.014);
}

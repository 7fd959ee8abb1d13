//! The shaders, checked with no GPU.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use zr_shaders::{Atmosphere, Globals, Latch, OVERLAY, SCENE};

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

#[test]
fn the_shaders_are_valid_with_no_optional_capability() {
    for source in [SCENE, OVERLAY] {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&parse(source)).unwrap();
    }
}

#[test]
fn the_uniforms_have_the_same_size_on_both_sides() {
    let module = parse(SCENE);
    let sizes =
        [("Globals", size_of::<Globals>()), ("Atmosphere", size_of::<Atmosphere>()), ("Latch", size_of::<Latch>())];
    for (name, size) in sizes {
        let (_, wgsl) = module.types.iter().find(|(_, wgsl)| wgsl.name.as_deref() == Some(name)).unwrap();
        assert_eq!(wgsl.inner.size(module.to_ctx()) as usize, size, "{name}");
    }
}

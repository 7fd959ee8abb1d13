//! The shaders, checked with no GPU.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use zr_shaders::{Atmosphere, Globals, Latch, Source, Sources};

fn parse(source: Source) -> naga::Module {
    let source = &source.text();
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

#[test]
fn the_shaders_are_valid_with_no_optional_capability() {
    for source in [Sources::built_in().scene, Sources::built_in().overlay] {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&parse(source)).unwrap();
    }
}

#[test]
fn the_uniforms_have_the_same_size_on_both_sides() {
    let module = parse(Sources::built_in().scene);
    let sizes =
        [("Globals", size_of::<Globals>()), ("Atmosphere", size_of::<Atmosphere>()), ("Latch", size_of::<Latch>())];
    for (name, size) in sizes {
        let (_, wgsl) = module.types.iter().find(|(_, wgsl)| wgsl.name.as_deref() == Some(name)).unwrap();
        assert_eq!(wgsl.inner.size(module.to_ctx()) as usize, size, "{name}");
    }
}

#[test]
fn a_line_of_a_module_is_traced_to_its_file() {
    let sources = Sources::read(concat!(env!("CARGO_MANIFEST_DIR"), "/wgsl").as_ref()).unwrap();
    assert_eq!(sources, Sources::built_in());
    let line_of_signature = |text: &str| 1 + text.lines().position(|line| line.contains("fn actor_fragment")).unwrap();
    let expected = ("actor.wgsl", line_of_signature(include_str!("../wgsl/actor.wgsl")));
    assert_eq!(sources.scene.origin(line_of_signature(&sources.scene.text())), Some(expected));
}

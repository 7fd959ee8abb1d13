//! What a kind of simulation must supply in order to be drawn.

use zr_rules::{Camera, Happening, World};

use super::atmosphere::Lighting;
use super::canvas::{Canvas, GroundView};

/// The part of the picture that differs between kinds of simulation. The `draw_` methods are called in this order.
pub(super) trait ModeScene {
    /// The view against which things are culled, and ahead of which shadows are drawn.
    fn ground_view(&self, camera: &Camera) -> GroundView;

    /// Whether the camera moves without the player's steering, so that its next view can be predicted exactly.
    fn is_on_rails(&self) -> bool;

    fn lighting(&self, world: &World) -> Lighting;

    /// Whether the sky and the light should now start to change to those of a new stage.
    fn starts_stage(&self, happening: Happening) -> bool;

    /// The ground and all that stands still on it. A benchmark raises `crowd` above 1 to ask for more decoration.
    fn draw_level(&self, world: &World, crowd: u32, canvas: &mut Canvas);

    /// The obstacles and enemies.
    fn draw_things(&self, world: &World, canvas: &mut Canvas);

    /// The weapon in hand, projectiles and pickups.
    fn draw_weapons(&self, world: &World, canvas: &mut Canvas);
}

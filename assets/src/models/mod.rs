//! The list of models, and the function that builds each. A model stands on its origin and faces +z, toward the runner.

mod clearing;
mod ground;
mod gun;
mod hunter;
mod landmarks;
mod obstacles;
mod props;
mod sky;
mod trees;
mod undergrowth;
mod vermin;
mod wayside;
mod weapons;
mod zombies;

pub use clearing::MEADOW_M;
pub use ground::{TILE_LENGTH_M, bank_height_m};
pub use gun::{ELBOW, MUZZLE};
pub use hunter::{HunterJoint, WRIST};
pub use sky::TO_MOON;
pub use wayside::{FORK_LENGTH_M, FORK_SLOPE};
use zr_shaders::{Layer, Model};

use crate::mesh::Mesh;

/// A model. To add one, add a variant at the end, and the compiler will ask for its arm in [`ModelId::build`].
///
/// A variant's index is its drawing order within its layer and the seed of its shape, so no variant may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum ModelId {
    Gun,
    Rock,
    BranchTree,
    Farmhand,
    Clerk,
    Widow,
    Runner,
    Crawler,
    Brute,
    Stalker,
    Pine,
    Oak,
    DeadTree,
    Birch,
    Willow,
    Bush,
    Boulder,
    Stump,
    Fence,
    Lantern,
    Toadstools,
    Gravestone,
    Cross,
    Reeds,
    /// A pine of which only the outline shows.
    FarPine,
    UndergrowthA,
    UndergrowthB,
    GroundA,
    GroundB,
    GroundC,
    Sky,
    Moon,
    /// The low-detail pine.
    DeepPine,
    /// The low-detail oak, birch or willow.
    DeepCrown,
    /// The low-detail dead tree.
    DeepSnag,
    FarGround,
    Spitter,
    Hand,
    Pistol,
    Rifle,
    Shotgun,
    Sniper,
    Sword,
    Launcher,
    HealthPack,
    AmmunitionBox,
    Cover,
    Pillar,
    Ledge,
    Ramp,
    Gate,
    Gatepost,
    Crag,
    Tuft,
    Paving,
    Meadow,
    /// The part of the sky that only a player who can turn round sees.
    SkyBehind,
    Bat,
    Spider,
    Moth,
    Wisp,
    Heart,
    Banshee,
    Mourner,
    Warden,
    Crossbow,
    Fork,
    Shrine,
    Sun,
    Roof,
    Ladder,
    Lift,
    Trail,
    Windmill,
    Watchtower,
    Obelisk,
    Belfry,
    Gallows,
    GiantToadstool,
    Sleeve,
    HunterBody,
    HunterHead,
    HunterArm,
}

impl ModelId {
    /// Generates the model's mesh, which is the same every time.
    pub fn build(self) -> Model {
        let (layer, shape): (Layer, fn(&mut Mesh)) = match self {
            Self::Gun => (Layer::Actor, gun::revolver),
            Self::Rock => (Layer::Actor, obstacles::rock),
            Self::BranchTree => (Layer::Actor, obstacles::branch_tree),
            Self::Farmhand => (Layer::Actor, zombies::farmhand),
            Self::Clerk => (Layer::Actor, zombies::clerk),
            Self::Widow => (Layer::Actor, zombies::widow),
            Self::Runner => (Layer::Actor, zombies::runner),
            Self::Crawler => (Layer::Actor, zombies::crawler),
            Self::Brute => (Layer::Actor, zombies::brute),
            Self::Stalker => (Layer::Actor, zombies::stalker),
            Self::Pine => (Layer::Scenery, trees::pine),
            Self::Oak => (Layer::Scenery, trees::oak),
            Self::DeadTree => (Layer::Scenery, trees::dead_tree),
            Self::Birch => (Layer::Scenery, trees::birch),
            Self::Willow => (Layer::Scenery, trees::willow),
            Self::Bush => (Layer::Scenery, props::bush),
            Self::Boulder => (Layer::Scenery, props::boulder),
            Self::Stump => (Layer::Scenery, props::stump),
            Self::Fence => (Layer::Scenery, props::fence),
            Self::Lantern => (Layer::Scenery, props::lantern),
            Self::Toadstools => (Layer::Scenery, props::toadstools),
            Self::Gravestone => (Layer::Scenery, props::gravestone),
            Self::Cross => (Layer::Scenery, props::cross),
            Self::Reeds => (Layer::Scenery, props::reeds),
            Self::FarPine => (Layer::Ground, trees::far_pine),
            Self::UndergrowthA | Self::UndergrowthB => (Layer::Ground, undergrowth::tile),
            Self::GroundA | Self::GroundB | Self::GroundC => (Layer::Ground, ground::tile),
            Self::DeepPine => (Layer::Scenery, trees::low_detail_pine),
            Self::DeepCrown => (Layer::Scenery, trees::low_detail_broadleaf),
            Self::DeepSnag => (Layer::Scenery, trees::low_detail_dead_tree),
            Self::FarGround => (Layer::Ground, ground::far_tile),
            Self::Spitter => (Layer::Actor, zombies::spitter),
            Self::Hand => (Layer::Actor, gun::hand),
            Self::Pistol => (Layer::Actor, gun::pistol),
            Self::Rifle => (Layer::Actor, weapons::rifle),
            Self::Shotgun => (Layer::Actor, weapons::shotgun),
            Self::Sniper => (Layer::Actor, weapons::sniper),
            Self::Sword => (Layer::Actor, weapons::sword),
            Self::Launcher => (Layer::Actor, weapons::launcher),
            Self::HealthPack => (Layer::Actor, weapons::health_pack),
            Self::AmmunitionBox => (Layer::Actor, weapons::ammunition_box),
            Self::Cover => (Layer::Scenery, clearing::cover),
            Self::Pillar => (Layer::Scenery, clearing::pillar),
            Self::Ledge => (Layer::Scenery, clearing::ledge),
            Self::Ramp => (Layer::Scenery, clearing::ramp),
            Self::Gate => (Layer::Scenery, clearing::gate),
            Self::Gatepost => (Layer::Scenery, clearing::gatepost),
            Self::Crag => (Layer::Scenery, clearing::crag),
            Self::Tuft => (Layer::Ground, undergrowth::clump),
            Self::Paving => (Layer::Ground, clearing::paving),
            Self::Meadow => (Layer::Ground, clearing::meadow),
            Self::SkyBehind => (Layer::Sky, sky::behind),
            Self::Bat => (Layer::Actor, vermin::bat),
            Self::Spider => (Layer::Actor, vermin::spider),
            Self::Moth => (Layer::Actor, vermin::moth),
            Self::Wisp => (Layer::Actor, vermin::wisp),
            Self::Heart => (Layer::Actor, vermin::heart),
            Self::Banshee => (Layer::Actor, zombies::banshee),
            Self::Mourner => (Layer::Actor, zombies::mourner),
            Self::Warden => (Layer::Actor, zombies::warden),
            Self::Crossbow => (Layer::Actor, weapons::crossbow),
            Self::Fork => (Layer::Ground, wayside::fork),
            Self::Shrine => (Layer::Scenery, wayside::shrine),
            Self::Sun => (Layer::Sky, sky::sun),
            Self::Roof => (Layer::Scenery, clearing::roof),
            Self::Ladder => (Layer::Scenery, clearing::ladder),
            Self::Lift => (Layer::Scenery, clearing::lift),
            Self::Trail => (Layer::Ground, clearing::trail),
            Self::Windmill => (Layer::Scenery, landmarks::windmill),
            Self::Watchtower => (Layer::Scenery, landmarks::watchtower),
            Self::Obelisk => (Layer::Scenery, landmarks::obelisk),
            Self::Belfry => (Layer::Scenery, landmarks::belfry),
            Self::Gallows => (Layer::Scenery, landmarks::gallows),
            Self::GiantToadstool => (Layer::Scenery, landmarks::toadstool),
            Self::Sleeve => (Layer::Actor, gun::sleeve),
            Self::HunterBody => (Layer::Actor, hunter::body),
            Self::HunterHead => (Layer::Actor, hunter::head),
            Self::HunterArm => (Layer::Actor, hunter::arm),
            Self::Sky => (Layer::Sky, sky::dome),
            Self::Moon => (Layer::Sky, sky::moon_and_stars),
        };
        let mut mesh = Mesh::new(self as u64);
        shape(&mut mesh);
        Model { layer, vertices: mesh.vertices }
    }

    /// The cheaper model for a tree that is mostly hidden by others. A model that has none gives itself.
    pub fn low_detail(self) -> Self {
        match self {
            Self::Pine => Self::DeepPine,
            Self::Oak | Self::Birch | Self::Willow => Self::DeepCrown,
            Self::DeadTree => Self::DeepSnag,
            other => other,
        }
    }

    /// Where a prop gives off light, from its origin.
    pub fn lamp(self) -> Option<glam::Vec3> {
        (self == Self::Lantern).then_some(props::LAMP)
    }
}

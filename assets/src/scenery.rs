//! The colours, trees and props of each stage.

use crate::ModelId::{self, *};

/// How one stage looks. Colours are 0xRRGGBB.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scenery {
    /// The sky overhead.
    pub zenith: u32,
    pub fog: u32,
    /// The glow in the sky near the horizon.
    pub afterglow: u32,
    pub ambient: u32,
    pub moon: u32,
    pub moonlight: u32,
    pub grass: u32,
    pub needles: u32,
    pub leaves: [u32; 2],
    /// The specks of light that float in the air, such as fireflies or embers.
    pub motes: u32,
    /// Each entry is equally likely.
    pub trees: &'static [ModelId],
    pub props: &'static [ModelId],
}

/// A scenery for each stage of the tuning table, in the table's order.
pub const SCENERIES: [Scenery; 6] = [
    Scenery {
        zenith: 0x15163a,
        fog: 0x383660,
        afterglow: 0xa85c6c,
        ambient: 0x6c6c98,
        moon: 0xfff2d4,
        moonlight: 0x8088a8,
        grass: 0x4c8062,
        needles: 0x34786c,
        leaves: [0xb85c34, 0x4c8058],
        motes: 0xffd860,
        trees: &[Pine, Pine, Pine, Oak, Oak, DeadTree, DeadTree],
        props: &[Bush, Bush, Boulder, Stump, Toadstools, Fence],
    },
    Scenery {
        zenith: 0x0c1c38,
        fog: 0x2c4c68,
        afterglow: 0x5884a0,
        ambient: 0x647c9c,
        moon: 0xe8f4ff,
        moonlight: 0x7c94b0,
        grass: 0x7c8858,
        needles: 0x386c74,
        leaves: [0xe0b040, 0xd08434],
        motes: 0xfff0b0,
        trees: &[Birch, Birch, Birch, Birch, Pine],
        props: &[Bush, Boulder, Boulder, Stump, Toadstools],
    },
    Scenery {
        zenith: 0x0c1024,
        fog: 0x2c3448,
        afterglow: 0x5c7078,
        ambient: 0x687490,
        moon: 0xe4ffe8,
        moonlight: 0x7c9498,
        grass: 0x58705c,
        needles: 0x2c5450,
        leaves: [0x505c48, 0x40584c],
        motes: 0xa0ffc0,
        trees: &[DeadTree, DeadTree, Pine, Willow],
        props: &[Gravestone, Gravestone, Gravestone, Cross, Cross, Fence],
    },
    Scenery {
        zenith: 0x0c2024,
        fog: 0x2c5048,
        afterglow: 0x5c8458,
        ambient: 0x608478,
        moon: 0xf0ffc0,
        moonlight: 0x68886c,
        grass: 0x487858,
        needles: 0x306050,
        leaves: [0x6c9c50, 0x488c68],
        motes: 0xd0ff60,
        trees: &[Willow, Willow, Willow, DeadTree],
        props: &[Reeds, Reeds, Reeds, Stump, Toadstools],
    },
    Scenery {
        zenith: 0x1c1018,
        fog: 0x48282c,
        afterglow: 0xb85828,
        ambient: 0x80646c,
        moon: 0xffd090,
        moonlight: 0xb07850,
        grass: 0x685850,
        needles: 0x48383c,
        leaves: [0x8c3820, 0x583430],
        motes: 0xff8030,
        trees: &[DeadTree, DeadTree, DeadTree, Pine],
        props: &[Stump, Stump, Boulder, Fence, Toadstools],
    },
    Scenery {
        zenith: 0x12061a,
        fog: 0x381430,
        afterglow: 0x902038,
        ambient: 0x74547c,
        moon: 0xff5840,
        moonlight: 0xb85058,
        grass: 0x6c4860,
        needles: 0x483c64,
        leaves: [0xb02838, 0x782848],
        motes: 0xff5050,
        trees: &[Pine, Pine, DeadTree, Oak, Willow],
        props: &[Cross, Gravestone, Bush, Boulder, Toadstools],
    },
];

//! The latency rig's peer: Bevy, tuned for latency, drawing the two photodiode squares and no scene.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::view::NoIndirectDrawing;
use bevy::window::{PresentMode, WindowResolution};

const USAGE: &str = "usage: bevy-squares gp3:HOST:PORT|pointer WxH";
const SQUARE_PX: f32 = 32.0;

/// Written by the tracker's thread, or from the pointer.
static LOOKS_RIGHT: AtomicBool = AtomicBool::new(false);

/// Each is white, and is hidden to show the black behind it.
#[derive(Component)]
enum Square {
    Gaze,
    Frame,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [gaze, size] = &arguments[..] else { return Err(USAGE.into()) };
    let (width, height) = size.split_once('x').ok_or(USAGE)?;

    // The three settings for latency: no wait for the display, one queued frame, and rendering in the frame's own turn.
    let window = Window {
        resolution: WindowResolution::new(width.parse()?, height.parse()?).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        desired_maximum_frame_latency: NonZero::new(1),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<PipelinedRenderingPlugin>();

    let mut app = App::new();
    app.add_plugins(plugins).insert_resource(ClearColor(Color::BLACK));
    app.add_systems(Startup, (spawn_camera, spawn_squares)).add_systems(Update, update_squares);
    if gaze == "pointer" {
        app.add_systems(Update, follow_pointer.before(update_squares));
    } else {
        follow_tracker(gaze.strip_prefix("gp3:").ok_or(USAGE)?)?;
    }
    app.run();
    Ok(())
}

fn follow_tracker(address: &str) -> io::Result<()> {
    let mut tracker = TcpStream::connect(address)?;
    tracker.write_all(b"<SET ID=\"ENABLE_SEND_POG_BEST\" STATE=\"1\" />\r\n")?;
    tracker.write_all(b"<SET ID=\"ENABLE_SEND_DATA\" STATE=\"1\" />\r\n")?;
    thread::spawn(move || {
        for x in BufReader::new(tracker).lines().map_while(Result::ok).filter_map(|record| gaze_x(&record)) {
            LOOKS_RIGHT.store(x > 0.5, Ordering::Relaxed);
        }
    });
    Ok(())
}

fn gaze_x(record: &str) -> Option<f32> {
    record.split(' ').find_map(|field| field.strip_prefix("BPOGX="))?.trim_matches('"').parse().ok()
}

fn follow_pointer(window: Single<&Window>) {
    if let Some(pointer) = window.cursor_position() {
        LOOKS_RIGHT.store(pointer.x > window.width() / 2.0, Ordering::Relaxed);
    }
}

/// Its unit is a pixel, counted from the bottom left. All that would cost a software rasteriser time is off.
fn spawn_camera(mut commands: Commands, mut light_clusters: ResMut<GlobalClusterSettings>) {
    light_clusters.gpu_clustering = None;
    commands.spawn((
        Camera3d::default(),
        Projection::from(OrthographicProjection {
            viewport_origin: Vec2::ZERO,
            ..OrthographicProjection::default_3d()
        }),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
        NoIndirectDrawing,
    ));
}

fn spawn_squares(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mesh = meshes.add(Rectangle::from_length(SQUARE_PX));
    let white = materials.add(StandardMaterial { unlit: true, ..default() });
    for (square, column) in [(Square::Gaze, 0.5), (Square::Frame, 1.5)] {
        let place = Transform::from_xyz(column * SQUARE_PX, 0.5 * SQUARE_PX, -1.0);
        commands.spawn((square, place, Mesh3d(mesh.clone()), MeshMaterial3d(white.clone())));
    }
}

fn update_squares(mut squares: Query<(&Square, &mut Visibility)>, mut is_odd_frame: Local<bool>) {
    *is_odd_frame = !*is_odd_frame;
    for (square, mut visibility) in &mut squares {
        let is_white = match square {
            Square::Gaze => LOOKS_RIGHT.load(Ordering::Relaxed),
            Square::Frame => *is_odd_frame,
        };
        visibility.set_if_neq(if is_white { Visibility::Visible } else { Visibility::Hidden });
    }
}

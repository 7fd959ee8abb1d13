//! The game's own frames with no window. Saved settings play no part.

use anyhow::Result;
use zr_gaze::Geometry;
use zr_render::{DrawList, Offscreen, UiFrame};
use zr_rules::{Event, World};

use crate::cli::{Overlay, PictureArgs};
use crate::offscreen::open_offscreen;
use crate::scene::{Quality, Scene};
use crate::settings::LayeredSettings;
use crate::ui::{Ground, Hud, MenuInput, Selection, Ui, pages};

pub struct OffscreenGame {
    pub scene: Scene,
    pub list: DrawList,
    pub gpu: Offscreen,
    pub size_px: [u32; 2],
    pub quality: Quality,
    hud: Hud,
    ui: Ui,
    settings: LayeredSettings,
}

impl OffscreenGame {
    pub fn open(picture: PictureArgs, times_passes: bool) -> Result<Self> {
        let settings = LayeredSettings::of_picture(picture);
        let size_px = settings.effective().display.window;
        let gpu = open_offscreen(&settings, times_passes)?;
        Ok(Self {
            scene: Scene::default(),
            list: DrawList::default(),
            quality: settings.quality(gpu.gpu().class()),
            gpu,
            size_px,
            hud: Hud::default(),
            ui: Ui::new(),
            settings,
        })
    }

    pub fn geometry(&self) -> Geometry {
        Geometry::full_screen(self.size_px.map(|side| side as f32))
    }

    /// Takes the events of a frame out of `events`.
    pub fn listen(&mut self, events: &mut Vec<Event>, world: &World) {
        for event in events.drain(..) {
            zr_profiling::message!("{:?}", event.happening);
            self.scene.listen(event, world);
            self.hud.listen(event, world);
        }
    }

    pub fn build_list(&mut self, world: &World) {
        self.scene.draw(world, self.quality, &mut self.list);
    }

    pub fn lay_out(&mut self, world: &World, overlay: Overlay) -> UiFrame {
        zr_profiling::zone!("frame: text and menus");
        self.ui.frame(self.geometry().window_px, |canvas| match overlay {
            Overlay::Hud => {
                self.hud.draw_wounds(canvas, world);
                self.hud.draw(canvas, world, self.settings.effective(), false);
            }
            Overlay::Menu => {
                Selection::default().draw(canvas, MenuInput::default(), Ground::Scene, |menu| {
                    pages::main(menu, &Default::default(), self.settings.effective(), "")
                });
            }
            Overlay::None => {}
        })
    }
}

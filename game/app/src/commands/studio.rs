//! The game's own frames with no window. Saved settings play no part.

use anyhow::{Result, ensure};
use zr_gaze::Geometry;
use zr_render::{DeviceWishes, DrawList, Offscreen, UiFrame};
use zr_rules::{Event, World};

use crate::cli::{Overlay, PictureArgs};
use crate::scene::{self, Quality, Scene};
use crate::store::{Scores, Settings};
use crate::ui::{Facts, Hud, Menus, Page, Ui};

pub struct Studio {
    pub scene: Scene,
    pub list: DrawList,
    pub gpu: Offscreen,
    pub size_px: [u32; 2],
    pub quality: Quality,
    hud: Hud,
    ui: Ui,
    settings: Settings,
}

impl Studio {
    pub fn open(picture: PictureArgs, times_passes: bool) -> Result<Self> {
        let (scene, hud, list, settings): (_, _, _, Settings) = Default::default();
        let size_px = picture.window.unwrap_or(settings.display.window);
        let quality = |gpu: &zr_render::Gpu| picture.quality.unwrap_or(Quality::for_adapter(gpu.class()));
        let wishes = DeviceWishes { back_end: picture.backend, times_passes };
        let gpu = Offscreen::open(size_px, &scene::content(), wishes, |gpu| {
            quality(gpu).detail(picture.render_scale.unwrap_or(1.0) as f32)
        })?;
        let granted = gpu.gpu().back_end();
        let asked = picture.backend.unwrap_or(granted);
        ensure!(asked == granted, "the back end {asked} does not work here, but {granted} does");
        Ok(Self { scene, hud, ui: Ui::new(), list, quality: quality(gpu.gpu()), gpu, size_px, settings })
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
        self.ui.frame(self.size_px, |pen| match overlay {
            Overlay::Hud => {
                self.hud.draw_wounds(pen, world);
                self.hud.draw(pen, world, &self.settings, false);
            }
            Overlay::Menu => {
                Menus::at(Page::Main).draw(
                    pen,
                    &Default::default(),
                    &mut self.settings,
                    &mut Default::default(),
                    &Facts::new(&Scores::default()),
                );
            }
            Overlay::None => {}
        })
    }
}

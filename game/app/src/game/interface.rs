//! All that is drawn over the scene: the head-up display or the top screen, and the notices above them.

use zr_render::UiFrame;
use zr_rules::World;
use zr_runtime::{Context, Notice};

use super::overlay::Overlay;
use crate::screens::{RunScreen, ScreenInputs, ScreenStack, StudyScreen};
use crate::store::Settings;
use crate::ui::{
    self, Canvas, DESIGN_POINTS, Language, Notices, PAGE_SHARE, PadView, Request, SetupProgress, Ui, WebcamView,
};

pub struct Interface {
    pub notices: Notices,
    pub overlay: Overlay,
    ui: Ui,
    /// The height that the last page needed, in points.
    page_height: f32,
}

impl Interface {
    pub fn new(language: Language) -> Self {
        Self {
            notices: Notices::default(),
            overlay: Overlay::default(),
            ui: Ui::in_language(language),
            page_height: DESIGN_POINTS.y,
        }
    }

    /// The texts of the last frame.
    #[cfg(test)]
    pub fn texts(&self) -> &[String] {
        &self.ui.texts
    }

    /// On the screen and on standard error.
    pub fn warn(&mut self, message: String, now_s: f64) {
        eprintln!("{message}");
        self.notices.warn(message, now_s);
    }

    pub fn notify(&mut self, notice: Notice, now_s: f64) {
        match notice {
            Notice::GraphicsClosed => self.ui.forget_textures(),
            Notice::KeyboardChanged(keyboard) => self.ui.keyboard = keyboard,
            Notice::Hint(message) => self.notices.hint(message, now_s),
            Notice::Warning(message) => self.notices.warn(message, now_s),
            _ => {}
        }
    }

    /// The head-up display, or why the run is waiting.
    pub fn draw_hud(
        &mut self,
        screen: Option<&RunScreen>,
        study: Option<&StudyScreen>,
        settings: &Settings,
        pause_fill: Option<f32>,
        context: &Context,
    ) -> UiFrame {
        // A gaze camera knows the panels' places at the usual size, and must not take a look at one for a turn.
        let steers = |world: &World| world.expedition().is_some() && world.config().expedition.camera.needs_tracker();
        let text_size = if screen.is_some_and(|screen| steers(&screen.run.world)) { 1.0 } else { settings.text.size };
        self.ui.frame_of(DESIGN_POINTS / text_size, context.geometry.window_px, |canvas| {
            if let Some(RunScreen { run, gaze_loss, is_watched, .. }) = screen {
                run.hud.draw_wounds(canvas, &run.world);
                if let Some(loss) = gaze_loss {
                    ui::draw_gaze_loss(canvas, loss, study.is_none());
                } else if !is_watched {
                    run.hud.draw(canvas, &run.world, settings, context.gaze.is_pointer() && !run.is_simulated());
                    if study.is_some_and(StudyScreen::is_practising) {
                        ui::pages::draw_practice_hint(canvas);
                    }
                    if let Some(fill) = pause_fill {
                        ui::draw_pause_key(canvas, fill);
                    }
                    if settings.timing.overlay {
                        self.overlay.text.draw(canvas, context.latency.recent_frames());
                    }
                }
            }
            self.notices.draw(canvas, context.now_s, context.gaze.dropped());
        })
    }

    /// No notice is drawn over them, since it would draw the eyes away.
    pub fn draw_targets(&mut self, setup: &SetupProgress, webcam: Option<&WebcamView>, context: &Context) -> UiFrame {
        self.ui.frame(context.geometry.window_px, |canvas| {
            ui::draw_targets(canvas, setup, webcam, &context.geometry, context.now_s)
        })
    }

    /// Returns what was chosen on it too.
    pub fn draw_top_screen(
        &mut self,
        screens: &mut ScreenStack,
        mut inputs: ScreenInputs,
        under: Option<&RunScreen>,
        pad: Option<PadView>,
        context: &Context,
    ) -> (UiFrame, Option<Request>) {
        // Larger text is had by laying the page out on fewer points, down to the height that it needs.
        let height = (DESIGN_POINTS.y / inputs.settings.text.size).max(self.page_height).min(DESIGN_POINTS.y);
        let width = DESIGN_POINTS.x / if pad.is_some() { PAGE_SHARE } else { 1.0 };
        let mut request = None;
        let frame = self.ui.frame_of(egui::vec2(width, height), context.geometry.window_px, |canvas| {
            let mut draw_page = |canvas: &Canvas| {
                if let Some(RunScreen { run, .. }) = under {
                    run.hud.draw_wounds(canvas, &run.world);
                }
                request = screens.draw(canvas, &mut inputs);
                self.notices.draw(canvas, context.now_s, context.gaze.dropped());
            };
            match pad {
                Some(pad) => {
                    canvas.narrowed(PAGE_SHARE, draw_page);
                    pad.draw(canvas);
                }
                None => draw_page(canvas),
            }
            self.page_height = canvas.page_height.get();
        });
        (frame, request)
    }
}

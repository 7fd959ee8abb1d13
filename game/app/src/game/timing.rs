//! What the game wants of the driver and the pacer, what it was granted, and when it rests.

use zr_platform::Pacing;
use zr_render::{AdapterClass, BackEnd, PresentMode};

use super::Game;
use crate::store::Timing;
use crate::ui::{Page, Ui};

/// For a display that does not tell its rate.
const USUAL_REFRESH_HZ: f64 = 60.0;
const BATTERY_HZ: f64 = 30.0;
const MENU_HZ: f64 = 30.0;
const UNFOCUSED_HZ: f64 = 10.0;
/// The scene behind a menu moves for this long after the last input, and then takes `SLOWING_S` to stop.
const LIVELY_S: f64 = 1.5;
const SLOWING_S: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Granted {
    /// With its back end.
    pub adapter: String,
    pub class: AdapterClass,
    pub back_end: BackEnd,
    pub present_mode: PresentMode,
}

impl Game {
    /// The timing settings, with the command line's in their place.
    pub fn timing(&self) -> Timing {
        let saved = self.settings.timing;
        let flags = self.timing_flags;
        Timing {
            back_end: self.overrides.backend.or(saved.back_end),
            present_mode: flags.present_mode.or(saved.present_mode),
            pacing: flags.pacing.unwrap_or(saved.pacing),
            frame_cap: flags.frame_cap.or(saved.frame_cap),
            adaptive_scale: saved.adaptive_scale && self.photodiode.is_none() && self.overrides.render_scale.is_none(),
            ..saved
        }
    }

    /// What to save, of a page that showed [`timing`](Self::timing). A change there ends that flag's hold.
    pub(super) fn take_timing(&mut self, new: Timing) -> Timing {
        let shown = self.timing();
        let mut saved = self.settings.timing;
        if new.back_end != shown.back_end {
            saved.back_end = new.back_end;
            self.overrides.backend = None;
        }
        if new.present_mode != shown.present_mode {
            saved.present_mode = new.present_mode;
            self.timing_flags.present_mode = None;
        }
        if new.pacing != shown.pacing {
            saved.pacing = new.pacing;
            self.timing_flags.pacing = None;
        }
        if new.frame_cap != shown.frame_cap {
            saved.frame_cap = new.frame_cap;
            self.timing_flags.frame_cap = None;
        }
        if new.adaptive_scale != shown.adaptive_scale {
            saved.adaptive_scale = new.adaptive_scale;
            self.overrides.render_scale = None;
        }
        Timing { overlay: new.overlay, ..saved }
    }

    pub fn present_mode(&self) -> PresentMode {
        self.timing().present_mode.unwrap_or(if self.display().vsync {
            PresentMode::Fifo
        } else {
            PresentMode::Immediate
        })
    }

    /// A new device has none of the old one's glyphs.
    pub fn forget_device(&mut self) {
        self.ui = Ui::new();
        self.granted = None;
    }

    pub fn granted_present_mode(&self) -> Option<PresentMode> {
        self.granted.as_ref().map(|granted| granted.present_mode)
    }

    pub fn note_granted(&mut self, granted: Granted) {
        let asked = self.timing();
        let refusals = [
            asked
                .back_end
                .filter(|&it| it != granted.back_end)
                .map(|it| format!("The back end {it} does not work here.")),
            asked
                .present_mode
                .filter(|&it| it != granted.present_mode)
                .map(|it| format!("The driver does not offer {it}.")),
        ];
        self.granted = Some(granted);
        refusals.into_iter().flatten().for_each(|refusal| self.warn(refusal));
        eprintln!(
            "Drawing with {}, at {} quality.",
            self.describe_granted(),
            self.quality().to_string().to_lowercase()
        );
    }

    pub(super) fn describe_granted(&self) -> String {
        let describe = |granted: &Granted| format!("{}, present mode {}", granted.adapter, granted.present_mode);
        self.granted.as_ref().map(describe).unwrap_or_default()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.menus.page().is_none() && self.hold.is_none()
    }

    /// Whether a frame that would repeat the last one may be left out.
    pub fn may_rest(&self) -> bool {
        !(self.is_playing() || self.is_measuring() || self.menus.page() == Some(Page::Head))
    }

    /// How fast time passes for what is only a background, from 1 down to 0.
    pub(super) fn liveliness(&self) -> f64 {
        ((self.stirred_s + LIVELY_S + SLOWING_S - self.now_s) / SLOWING_S).clamp(0.0, 1.0)
    }

    fn play_hz(&self) -> f64 {
        let cap_hz = self.timing().frame_cap.map(f64::from).or(self.desk.refresh_hz).unwrap_or(USUAL_REFRESH_HZ);
        if self.display().battery_saver { cap_hz.min(BATTERY_HZ) } else { cap_hz }
    }

    /// No sharpness is given up for more than 60 frames a second, unless the player's cap asks for them.
    pub(super) fn frame_budget_s(&self) -> f64 {
        let wanted_hz = self.timing().frame_cap.map_or(USUAL_REFRESH_HZ, f64::from);
        1.0 / self.play_hz().min(wanted_hz).min(self.desk.refresh_hz.unwrap_or(USUAL_REFRESH_HZ))
    }

    pub fn pacing(&mut self) -> Pacing {
        let rest_hz = if self.focus == Some(false) { UNFOCUSED_HZ } else { MENU_HZ };
        let waits = self.granted_present_mode().is_some_and(PresentMode::waits_for_display);
        Pacing {
            mode: self.timing().pacing,
            frames_per_s_max: if self.may_rest() { rest_hz } else { self.play_hz() },
            vsync_hz: self.desk.refresh_hz.filter(|_| waits && !self.may_rest()),
            arrivals: self.gaze.arrivals().filter(|_| self.is_playing()),
        }
    }
}

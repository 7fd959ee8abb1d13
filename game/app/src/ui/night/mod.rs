//! Night's head-up display. It keeps to the edges, and to the bands where no threat comes.

mod captions;
mod cards;
mod gauges;
mod markers;
pub mod words;

use egui::{Align2, vec2};
use zr_rules::night::{Lesson, Mission, Night, Panel, Phase, Set};
use zr_rules::{Event, Happening, State, World};

use self::captions::Captions;
use self::markers::Markers;
use super::canvas::{AMBER, BONE, Canvas, SLIME};
use crate::store::{Action, Settings};

const BANNER_S: f64 = 3.0;
const MISSION_S: f64 = 4.0;
/// Between the things of the sky and those of the ground, in fractions of the window's height.
const TEXT_BAND: f32 = 0.37;
/// For when a moth or a banshee is in that band.
const LOW_BAND: f32 = 0.72;

#[derive(Default)]
pub struct NightHud {
    /// Those that can still be done in this run. A study's has none.
    pub missions: Set<Mission>,
    /// The mission that was done last, and when.
    news: Option<(Mission, f64)>,
    markers: Markers,
    captions: Captions,
}

impl NightHud {
    pub fn listen(&mut self, event: Event, night: &Night) {
        self.markers.listen(event, night);
        self.captions.listen(event, night);
        if matches!(event.happening, Happening::Scored { .. } | Happening::Dawn)
            && let Some(mission) = self.missions.iter().find(|it| it.is_done(&night.ledger().feats))
        {
            self.missions = self.missions.iter().filter(|&other| other != mission).collect();
            self.news = Some((mission, event.time_s));
        }
    }

    pub fn draw(&self, canvas: &Canvas, night: &Night, world: &World, settings: &Settings, pointer_is_gaze: bool) {
        let time_s = world.screen().time_s;
        let Some(panel) = &world.screen().night else { return };
        let keys = canvas.button_names(settings.controls.bindings.of(Action::Fire), ", ");
        gauges::health(canvas, night, world);
        gauges::progress(canvas, night, time_s);
        if let Phase::Choosing(choice) = night.phase() {
            return cards::draw(canvas, choice, panel, &keys, time_s);
        }
        gauges::quiver(canvas, night, panel, time_s);
        self.markers.draw(canvas, night, world);
        if settings.text.captions {
            self.captions.draw(canvas, time_s);
        }
        let line = |text: &str, band: f32, color| {
            canvas.label(canvas.screen.lerp_inside(vec2(0.5, band)), Align2::CENTER_CENTER, text, 28.0, color);
        };
        if let Some((lesson, text)) = lesson(canvas, night, world, panel, &keys, pointer_is_gaze) {
            line(&text, if matches!(lesson, Lesson::Moth | Lesson::Banshee) { LOW_BAND } else { TEXT_BAND }, BONE);
        } else if let Some((mission, _)) = self.news.filter(|news| time_s - news.1 < MISSION_S) {
            line(&format!("Mission done! It unlocks {}", words::reward(mission.reward())), TEXT_BAND, AMBER);
        }
        match night.phase() {
            Phase::Dawn { since_s, .. } => banner(canvas, "Dawn", time_s - since_s - 1.5),
            Phase::Running => {
                let course = night.course();
                let name = course.route.map_or(course.current(night.table()).name.as_str(), |it| words::route(it)[0]);
                banner(canvas, name, time_s - course.began_s);
            }
            _ => {}
        }
    }
}

fn banner(canvas: &Canvas, name: &str, age_s: f64) {
    let opacity = (2.0 * age_s.min(BANNER_S - age_s)).min(1.0) as f32;
    if opacity > 0.0 {
        let at = canvas.screen.lerp_inside(vec2(0.5, LOW_BAND + 0.09));
        canvas.title(at, Align2::CENTER_CENTER, canvas.say(name), 56.0, SLIME.gamma_multiply(opacity));
    }
}

/// The newest lesson whose things are still there, and what it says now.
fn lesson(
    canvas: &Canvas,
    night: &Night,
    world: &World,
    panel: &Panel,
    keys: &str,
    pointer_is_gaze: bool,
) -> Option<(Lesson, String)> {
    let living = || world.things().filter(|thing| thing.state == State::Ahead).map(|thing| night.threat(thing.id));
    let lesson = living().filter_map(|threat| threat.lesson).max()?;
    let is_all_marked = living().all(|threat| threat.marked_at_s.is_some());
    let text = match lesson {
        Lesson::Mark | Lesson::Volley if is_all_marked && panel.fires_by_gaze => "Keep looking at it to fire",
        Lesson::Mark | Lesson::Volley if is_all_marked && !panel.chooses_by_gaze => "Now press your switch",
        Lesson::Mark | Lesson::Volley if is_all_marked => {
            return Some((lesson, canvas.say_with("Now fire ({keys})", &[&keys])));
        }
        Lesson::Mark if pointer_is_gaze => "The pointer is your gaze. Hold it on the zombie",
        _ => words::lesson(lesson),
    };
    Some((lesson, canvas.say(text).to_owned()))
}

//! Night from the menu: its start, its end, and what is kept of it.

use std::time::UNIX_EPOCH;

use zr_rules::night::Mission;

use super::*;
use crate::store::{NightKind, Nights};

impl Rig {
    pub(super) fn point_at(&mut self, x: f32, y: f32, seconds: f64) {
        self.host.input(InputEvent::Pointer(Some(Vec2::new(1280.0 * x, 720.0 * y))));
        self.wait(seconds);
    }

    /// Holds the pointer on the most urgent thing that needs a look. Returns whether there is one.
    pub(super) fn point_at_a_thing(&mut self) -> bool {
        let wanted =
            self.world().screen().outlines.iter().filter(|it| !it.noticed && it.kind != zr_rules::Kind::Banshee);
        let Some(middle) = wanted.min_by_key(|it| it.id).map(|it| it.rects[0].centre()) else { return false };
        self.host.input(InputEvent::Pointer(Some(Vec2::new(middle.x, middle.y))));
        true
    }

    /// Fires whenever all is marked.
    fn fight_by_mouse(&mut self, seconds: f64) {
        let until_s = self.now_s + seconds;
        while self.now_s < until_s {
            if !self.point_at_a_thing() {
                self.tap(Button::Mouse(MouseButton::Left));
            }
            self.frame();
        }
    }

    pub(super) fn wait_for_death(&mut self) {
        self.die_looking_at(0.3, 0.98);
    }

    pub(super) fn die_looking_at(&mut self, x: f32, y: f32) {
        while self.page().is_none() {
            if !self.point_at_a_choice() {
                self.point_at(x, y, 0.0);
            }
            self.frame();
        }
    }

    /// Returns whether there is one.
    pub(super) fn point_at_a_choice(&mut self) -> bool {
        let target = self.world().screen().night.as_ref().and_then(|panel| Some(panel.cards.first()?.target));
        let is_ready = self.now_s % 3.0 > 0.5;
        if let Some(target) = target {
            // A target that comes up under the eyes must be left before it works.
            self.host.input(InputEvent::Pointer(Some(Vec2::new(target.x, if is_ready { target.y } else { 500.0 }))));
        }
        target.is_some()
    }
}

#[test]
fn one_press_starts_a_night_whose_death_is_explained_and_kept_and_one_press_starts_the_next() {
    let mut rig = Rig::new("");
    rig.pad("A");
    rig.wait(1.0);
    assert!(rig.shows("The pointer is your gaze"));
    rig.fight_by_mouse(44.0);
    assert!(rig.host.app.audio.mix[1] > 0.0);
    rig.wait_for_death();
    rig.tap(Button::Key(KeyCode::Space));
    assert!(rig.shows("Killed by a") && rig.shows("Your gaze") && rig.shows("Your best yet") && rig.shows("Unlocked"));
    let saved: Nights = rig.saved();
    let score = rig.world().summary().score;
    assert!(saved.missions.contains(Mission::Volleys) && saved.best(NightKind::Usual, false) == Some(score));

    rig.wait(1.0);
    rig.tap(Button::Key(KeyCode::Space));
    assert!(rig.page().is_some(), "the key that fires skips nothing");
    rig.tap(Button::Key(KeyCode::Enter));
    assert!(rig.is_running() && rig.world().config().night.missions.contains(Mission::Volleys));
    rig.wait_for_death();
    rig.frame();
    assert!(rig.shows(&format!("Your best is {score}")));
}

#[test]
fn the_daily_night_has_the_dates_seed_no_rewards_and_a_best_of_its_own() {
    assert_eq!(NightKind::daily(UNIX_EPOCH + Duration::from_secs(86_400 * 365)), NightKind::Daily { date: 19710101 });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("night.toml"), include_str!("../../../tests/stored/night-1.toml")).unwrap();
    let mut rig = Rig::in_folder(folder, Launch::menu(Cli::parse_from(["zombie-runner", "--gaze", "pointer"]).window));
    let before: Nights = rig.saved();
    assert_eq!(
        [NightKind::Usual, NightKind::Daily { date: 20261230 }].map(|kind| before.best(kind, false)),
        [Some(218_050), Some(9950)]
    );
    assert_eq!([before.best(NightKind::Usual, true), before.best(NightKind::Harder, false)], [Some(2575), None]);
    assert!(rig.shows("Harder night") && rig.shows("best 218050"));
    rig.pad("dA");
    let seed = rig.world().config().seed;
    assert!(seed > 20_260_000 && rig.world().config().night == Default::default());
    rig.wait_for_death();
    rig.pad("... A");
    assert_eq!(rig.world().config().seed, seed);
    let after: Nights = rig.saved();
    assert!(
        after.best_runs() == before.best_runs() && after.best(NightKind::Daily { date: seed as u32 }, false).is_some()
    );
}

#[test]
fn a_scripted_or_invulnerable_night_is_not_kept() {
    for flags in ["--seconds 60", "--invulnerable"] {
        let mut rig = Rig::new(&format!("play --mode night {flags}"));
        rig.fight_by_mouse(5.0);
        rig.host.close().unwrap();
        assert_eq!(rig.saved::<Nights>(), Nights::default());
    }
}

#[test]
fn captions_give_each_tell_with_its_direction() {
    let mut rig = Rig::new("");
    rig.pad("uuA uuuA uuA BB dd A");
    assert!(rig.saved::<Settings>().text.captions);
    let mut captions = Vec::new();
    while rig.now_s < 12.0 {
        rig.fight_by_mouse(0.5);
        captions.extend(rig.host.app.interface.texts().iter().cloned());
    }
    for caption in ["A groan, ahead", "Wings, above", "Skittering, upper ", "A snarl, lower ", "A chime, "] {
        assert!(captions.iter().any(|text| text.starts_with(caption)), "{caption}");
    }
}

#[test]
fn larger_text_enlarges_a_short_page_more_than_a_long_one() {
    let mut rig = Rig::new("play --mode night");
    rig.host.app.settings.change_base(|settings| settings.text.size = 1.3);
    let scale = |rig: &mut Rig| {
        let mut ui = rig.host.step(rig.now_s, rig.size_px, &mut DrawList::default()).unwrap();
        ui.textures.clear();
        (ui.pixels_per_point * 100.0).round()
    };
    let in_play = scale(&mut rig);
    rig.tap(Button::Key(KeyCode::Escape));
    let paused = scale(&mut rig);
    rig.pad("uuA dA");
    assert!([in_play, paused] == [130.0; 2] && (100.0..115.0).contains(&scale(&mut rig)));
}

//! The game worked by the eyes alone, for which the pointer stands in.

use super::*;

const PAGE: [f32; 2] = [0.2, 0.3];

impl Rig {
    fn eyes_only() -> Self {
        let window = Cli::parse_from(["zombie-runner", "--gaze", "pointer"]).window;
        let mut rig = Self::of(Launch { eyes_only: true, ..Launch::menu(window) });
        rig.point_at(PAGE[0], PAGE[1], 0.3);
        rig
    }

    fn look_at_key(&mut self, letter: char, seconds: f64) {
        let key = "uBdAlr".find(letter).unwrap();
        self.point_at([0.7, 0.91][key % 2], [0.13, 0.5, 0.87][key / 2], seconds);
    }

    /// As [`Rig::pad`], with a look at the page after each key.
    fn dwell(&mut self, keys: &str) {
        for letter in keys.chars().filter(|letter| *letter != ' ') {
            self.look_at_key(letter, self.settings().game.eyes_only.dwell_s + 0.15);
            self.point_at(PAGE[0], PAGE[1], 0.3);
        }
    }
}

#[test]
fn the_eyes_alone_start_play_pause_run_again_and_quit() {
    let mut rig = Rig::eyes_only();
    rig.dwell("A");
    while rig.world().summary().kills < 5 {
        assert!(rig.now_s < 30.0);
        rig.point_at_a_thing();
        rig.frame();
    }
    rig.point_at(0.5, 0.96, 1.0);
    assert_eq!(rig.page(), None);
    rig.wait(0.3);
    assert_eq!(rig.page(), Some(Page::Pause));
    rig.dwell("A");
    rig.wait_for_death();
    rig.dwell("A");
    assert!(rig.is_running());
    rig.point_at(0.5, 0.96, 1.4);
    rig.dwell("uA uA");
    assert!(rig.host.context.is_quitting && !rig.saved::<Settings>().game.eyes_only.on, "a flag is never saved");
}

#[test]
fn reading_a_page_chooses_nothing_and_a_stare_chooses_once() {
    let mut rig = Rig::eyes_only();
    for row in 0..20 {
        rig.point_at(0.1 + 0.024 * row as f32, 0.05 * row as f32, 1.5);
    }
    rig.look_at_key('d', 3.2);
    rig.look_at_key('A', 8.0);
    assert_eq!(rig.page(), Some(Page::Modes));
}

#[test]
fn a_key_under_the_eyes_at_a_death_does_not_work_until_they_have_left_it() {
    let mut rig = Rig::eyes_only();
    rig.dwell("A");
    rig.die_looking_at(0.91, 0.66);
    rig.wait(5.0);
    assert_eq!(rig.page(), Some(Page::GameOver));
}

#[test]
fn the_time_is_adjustable_and_a_slip_that_would_strand_the_player_can_be_undone() {
    let mut rig = Rig::eyes_only();
    rig.dwell("uuuA uuA");
    assert!(!rig.settings().game.eyes_only.on);
    rig.dwell("A dd ll d AA B");
    let eyes = rig.saved::<Settings>().game.eyes_only;
    assert_eq!((rig.page(), eyes.dwells(), eyes.dwell_s), (Some(Page::Main), true, 0.8));
}

#[test]
fn any_key_is_a_switch_and_then_looks_alone_do_nothing() {
    let mut rig = Rig::eyes_only();
    rig.dwell("uuuA dA B");
    let switch = Button::Key(KeyCode::KeyJ);
    rig.look_at_key('A', 3.2);
    assert_eq!(rig.page(), Some(Page::EyesOnly), "a long look works until a switch has been pressed");
    rig.point_at(PAGE[0], PAGE[1], 0.3);
    rig.dwell("B");
    for page_s_own in [Button::Key(KeyCode::Space), Button::Mouse(MouseButton::Left)] {
        rig.tap(page_s_own);
    }
    rig.look_at_key('A', 4.0);
    assert_eq!(rig.page(), Some(Page::Main));
    for letter in "dddA".chars() {
        rig.look_at_key(letter, 0.1);
        rig.tap(switch);
    }
    rig.point_at(0.5, 0.53, 3.0);
    assert!(rig.shots() == 0 && rig.shows("Now press your switch"));
    rig.tap(switch);
    assert_eq!(rig.shots(), 1);
}

#[test]
fn the_eyes_alone_pass_the_runners_tutorial() {
    let mut rig = Rig::eyes_only();
    rig.dwell("dddA A");
    while rig.world().config().mode == Mode::Tutorial {
        assert!(rig.now_s < 70.0);
        rig.point_at_a_thing();
        rig.frame();
    }
    assert_eq!(rig.world().config().mode, Mode::Survival);
}

#[test]
fn a_calibration_starts_by_itself_since_the_gaze_cannot_yet_press_a_key() {
    let server = SimulatedTracker::start(0, 60.0, |_| None).unwrap();
    let mut rig = Rig::launch("", gp3(server.address().to_string()));
    rig.host.app.settings.change_base(|settings| settings.game.eyes_only.on = true);
    rig.until(|rig| rig.host.context.gaze.is_streaming());
    rig.wait(27.0);
    assert!(rig.host.app.screens.setup().is_some() && rig.shows("Calibration goes on by itself in"));
    rig.wait(1.5);
    assert!(rig.host.app.screens.is_measuring());
}

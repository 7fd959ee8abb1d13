//! The webcam, from the offer to a run. A folder of pictures stands in for the camera, so no real one is opened.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use zr_gaze::{GazeSource, Sink, SourceInfo};
use zr_lab::recording::accuracy::Validation;
use zr_lab::recording::{Recording, Source};
use zr_lab::study::Study;
use zr_webcam::{FaceFinder, MODELS_VARIABLE, Models, Picture, SimulatedFace};

use super::research::study;
use super::*;
use crate::store::WebcamCalibration;
use crate::ui::Phase;

/// It is started with no tracker to be found.
fn start(folder: tempfile::TempDir, arguments: &str) -> Rig {
    let cli = Cli::parse_from(format!("zombie-runner {arguments}").split_whitespace());
    let mut launch = match cli.command {
        Some(Command::Play { run, window, record, .. }) => Launch { record, ..Launch::play(run, window, false, false) },
        _ => Launch::menu(cli.window),
    };
    launch.window.gaze = GazeChoice::Auto(Vec::new());
    Rig::in_folder(folder, launch)
}

fn profile_with(pictures: &Path) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::default();
    settings.webcam.pictures = Some(pictures.into());
    Store::new(Some(folder.path().into())).save(&settings);
    folder
}

impl Rig {
    fn restart(mut self, arguments: &str) -> Self {
        self.host.close().unwrap();
        start(self.folder, arguments)
    }

    /// As [`until`](Self::until), while the face looks at the target that is up, or else at `otherwise`.
    fn watched_until(&mut self, person: &mut Person, otherwise: ScreenFraction, done: impl Fn(&Self) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(120);
        while !done(self) {
            assert!(Instant::now() < give_up, "it never happened: {:?}", self.host.app.interface.texts());
            let target = self.host.app.screens.setup().and_then(|setup| match &setup.progress.phase {
                Phase::Calibrating(calibration) => Some(calibration.target?.point),
                Phase::Validating(_) => Some(Validation::target(self.now_s - setup.progress.phase_began_s)?.0),
                _ => None,
            });
            person.look_at(target.unwrap_or(otherwise));
            self.live_frame();
        }
    }

    fn until_camera_is_off(&mut self) {
        let give_up = Instant::now() + Duration::from_secs(30);
        while self
            .host
            .context
            .gaze
            .connected_mut()
            .unwrap()
            .problem()
            .is_none_or(|it| it.cause != "The camera is off.")
        {
            assert!(Instant::now() < give_up, "the camera stayed on");
            self.live_frame();
        }
    }

    fn live_frame(&mut self) {
        std::thread::sleep(Duration::from_millis(20));
        self.real_frame();
    }

    /// As [`pad`](Self::pad), but the game's clock does not run ahead of the camera's.
    fn live_press(&mut self, button: PadButton) {
        for event in [InputEvent::Pressed, InputEvent::Released] {
            self.host.input(event(Button::Pad(button)));
            self.live_frame();
            self.live_frame();
        }
    }
}

struct Person {
    face: SimulatedFace,
    pictures: tempfile::TempDir,
    looks_at: Option<ScreenFraction>,
}

impl Person {
    fn new() -> Self {
        let models = PathBuf::from(std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it"));
        let portrait = Picture::open(&models.join("astronaut.png")).unwrap();
        let face = SimulatedFace::new(portrait, &mut FaceFinder::new(Models::read(&models).unwrap())).unwrap();
        let mut person = Self { face, pictures: tempfile::tempdir().unwrap(), looks_at: None };
        person.look_at(MIDDLE);
        person
    }

    fn look_at(&mut self, point: ScreenFraction) {
        if self.looks_at.replace(point) != Some(point) {
            let hidden = self.pictures.path().join(".next.png");
            image::save_buffer(&hidden, self.face.looking_at(point).rgb(), 640, 480, image::ColorType::Rgb8).unwrap();
            std::fs::rename(hidden, self.pictures.path().join("face.png")).unwrap();
        }
    }
}

const MIDDLE: ScreenFraction = ScreenFraction { x: 0.5, y: 0.46 };

#[test]
fn the_first_start_asks_once_and_the_camera_is_open_only_between_a_yes_and_a_no() {
    let pictures = tempfile::tempdir().unwrap();
    let state = |rig: &Rig| (rig.page(), rig.host.context.gaze.is_webcam());
    let mut rig = start(profile_with(pictures.path()), "");
    assert_eq!(state(&rig), (Some(Page::WebcamOffer), false));
    rig.pad("B");
    let mut rig = rig.restart("");
    assert_eq!(state(&rig), (Some(Page::WebcamOffer), false));
    rig.pad("A");
    assert_eq!(state(&rig), (Some(Page::Main), false));
    let mut rig = rig.restart("");
    assert_eq!(state(&rig), (Some(Page::Main), false));

    rig.pad("uuA uuuuA A");
    assert_eq!(state(&rig), (Some(Page::Webcam), true));
    let rig = rig.restart("play --seconds 5");
    assert_eq!(state(&rig), (None, false));
    let mut rig = rig.restart("");
    assert_eq!(state(&rig), (Some(Page::Webcam), true));
    rig.pad("uuA");
    assert_eq!(state(&rig), (Some(Page::Main), false));
    assert_eq!(rig.saved::<Settings>().webcam.allowed, Some(false));

    std::fs::write(rig.folder.path().join("webcam.toml"), include_str!("../../../tests/stored/webcam-1.toml")).unwrap();
    let mut rig = rig.restart("");
    rig.pad("uuA uuuuA dA");
    assert_eq!((state(&rig), rig.saved::<WebcamCalibration>().map), ((Some(Page::Webcam), false), None));
}

/// A webcam that only tells what it is taught.
struct Pupil(mpsc::Sender<ScreenFraction>);

impl GazeSource for Pupil {
    fn info(&self) -> SourceInfo {
        let mut info = SourceInfo::new("pupil", "memory");
        info.is_webcam = true;
        info
    }

    fn stream(&mut self, sink: &mut Sink) -> std::io::Result<()> {
        while sink.keep_reading() {
            match sink.take_command() {
                Some(zr_gaze::Command::Learn { point, .. }) => _ = self.0.send(point),
                _ => std::thread::sleep(Duration::from_millis(5)),
            }
        }
        Ok(())
    }
}

#[test]
fn a_choice_by_click_and_the_first_shot_at_a_noticed_enemy_are_taught_and_nothing_else() {
    let (sender, taught) = mpsc::channel();
    let choice = gp3_at(String::new()).opened_by(move |_| Ok(Box::new(Pupil(sender.clone()))));
    let mut rig = Rig::launch("play --mode no-gaze --seed 1 --invulnerable", GazeChoice::Tracker(choice));
    let left = Button::Mouse(MouseButton::Left);
    let click_at = |rig: &mut Rig, at: Vec2| {
        rig.send(InputEvent::Pointer(Some(at)));
        rig.tap(left);
        rig.wait(0.25);
        ScreenFraction { x: at.x / 1280.0, y: at.y / 720.0 }
    };
    let enemy = |rig: &Rig| {
        let mut outlines = rig.world().screen().outlines.iter();
        let near = outlines.find(|it| it.kind.is_enemy() && it.noticed && !it.hidden && it.distance_m < 15.0)?;
        Some(near.rects[0].min.midpoint(near.rects[0].max))
    };
    rig.pad("B");
    click_at(&mut rig, Vec2::new(20.0, 20.0));
    while enemy(&rig).is_none() {
        rig.frame();
    }
    let at = enemy(&rig).unwrap();
    let shot = click_at(&mut rig, at);
    rig.tap(Button::Key(KeyCode::Escape));
    click_at(&mut rig, Vec2::new(1200.0, 20.0));
    let resume = click_at(&mut rig, Vec2::new(100.0, 280.0));
    assert_eq!((rig.shots(), rig.page()), (2, None));
    for expected in [shot, resume] {
        let point = taught.recv_timeout(Duration::from_secs(30)).unwrap();
        assert!((point.x - expected.x).hypot(point.y - expected.y) < 0.01, "{point:?} is not {expected:?}");
    }
}

#[test]
fn a_study_with_a_webcam_must_calibrate_before_it_uses_the_gaze() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s.toml");
    let steps = "[[steps]]\nkind = 'runs'\nseconds = 9\n[[steps]]\nkind = 'calibration'";
    std::fs::write(&path, format!("version = 1\ngaze = 'webcam'\n{steps}")).unwrap();
    let refusal = Study::read::<Settings>(&path).err().unwrap().to_string();
    assert!(refusal.contains("line 3") && refusal.contains("put a calibration before this step"), "{refusal}");
}

#[test]
#[ignore = "it needs the models"]
fn a_player_calibrates_plays_and_is_offered_a_quick_check_next_time() {
    let mut person = Person::new();
    let mut rig = start(profile_with(person.pictures.path()), "");
    rig.live_press(PadButton::DPadDown);
    rig.live_press(PadButton::South);
    rig.watched_until(&mut person, MIDDLE, |rig| rig.shows("The camera sees you well"));
    rig.live_press(PadButton::South);
    rig.live_press(PadButton::South);
    rig.watched_until(&mut person, MIDDLE, |rig| rig.shows("of the screen's width"));
    let Phase::Validated(report) = &rig.host.app.screens.setup().unwrap().progress.phase else { panic!() };
    assert!(report.accuracy_in_widths(&rig.host.context.geometry).unwrap() < 0.06, "{report:?}");
    assert!(rig.saved::<WebcamCalibration>().map.is_some());

    let mut rig = rig.restart("");
    rig.watched_until(&mut person, MIDDLE, |rig| rig.shows("Quick check"));

    let kept = tempfile::tempdir().unwrap();
    let run = kept.path().join("run");
    let mut rig = rig.restart(&format!("play --mode gaze-practice --seed 1 --record {}", run.display()));
    let has_noticed = |rig: &Rig| rig.events.iter().any(|event| matches!(event, Happening::Noticed { .. }));
    rig.watched_until(&mut person, MIDDLE, has_noticed);
    rig.tap(Button::Key(KeyCode::Escape));
    rig.pad("ddA");
    assert!(rig.host.context.gaze.is_pointer());
    rig.until_camera_is_off();
    rig.host.close().unwrap();

    let recording = Recording::open(&run).unwrap();
    assert_eq!(recording.header().source, Source::Tracker("webcam at a folder of pictures".into()));
    assert!(recording.header().is_simulated());
    let replayed = zr_lab::recording::replay(&recording, &mut |_| {}).unwrap();
    assert_eq!((replayed.divergence, replayed.summary.noticed > 0), (None, true));
}

#[test]
#[ignore = "it needs the models"]
fn a_studys_camera_is_on_only_after_consent_learns_nothing_and_is_recorded_with_its_accuracy() {
    let mut person = Person::new();
    let source = format!("webcam:{}", person.pictures.path().display()).parse().unwrap();
    let steps =
        "steps = [{ kind = 'consent', text = 'May we?' }, { kind = 'calibration' }, { kind = 'runs', seconds = 1 }]";
    let (mut rig, folder) = study(&format!("gaze = 'webcam'\n{steps}"), source);
    rig.until_camera_is_off();
    assert!(rig.shows("May we?"));
    rig.live_press(PadButton::DPadDown);
    rig.live_press(PadButton::South);
    rig.watched_until(&mut person, MIDDLE, |rig| rig.shows("until it is calibrated"));
    // A study ignores a press that follows another at once.
    while !rig.host.app.screens.is_measuring() {
        rig.live_press(PadButton::South);
        (0..20).for_each(|_| rig.live_frame());
    }
    rig.watched_until(&mut person, MIDDLE, |rig| rig.shows("of the screen's width"));
    assert!(!rig.host.app.lessons.are_given);
    while rig.host.app.runs.current.is_none() {
        rig.live_press(PadButton::South);
        (0..20).for_each(|_| rig.live_frame());
    }
    rig.until_camera_is_off();
    assert!(rig.shows("That was the last step"));
    rig.host.close().unwrap();

    let runs = folder.path().join("participant-p/recordings").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let header = runs.filter_map(|path| Recording::open(&path).ok()).next().unwrap().header().clone();
    let calibration = header.calibration.unwrap();
    assert_eq!(header.source, Source::Tracker("webcam at a folder of pictures".into()));
    assert!(calibration.accuracy_deg.unwrap() < 3.0, "{calibration:?}");
}

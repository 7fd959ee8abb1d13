use zr_lab::study::{Answer, ExperimenterCommand, PlannedLife, Prompt, Reply};
use zr_rules::{HeadPreset, Summary, Tuning};

use super::*;

pub const QUESTIONS: &str = "{ kind = 'questionnaire', name = 'q', items = [{ text = 'A?', free_text = true }, { text = 'B?', scale = { from = 1, to = 5 } }] }";

#[track_caller]
pub fn play(session: &mut Session, seconds: f64, kills: u32, deaths: u32) -> PlannedLife {
    let Prompt::Play(life) = session.prompt() else { panic!("{:?}", session.prompt()) };
    let mut summary = Summary::default();
    summary.seconds = seconds;
    summary.enemies = 10;
    summary.kills = kills;
    summary.deaths = deaths;
    fs::create_dir_all(session.start_play()).unwrap();
    session.reply(Reply::Played(summary));
    *life
}

#[test]
fn a_timed_run_goes_on_after_a_death_for_the_time_left_under_its_layers_of_settings() {
    let lab = Lab::new();
    let study = lab.study(
        "settings = { head = 'n', game = { pace = 0.5, dwell_s = 0.3 } }
        conditions.a = { mode = 'no-gaze', gaze_delay_ms = 40, game.pace = 2 }
        steps = [{ kind = 'runs', seconds = 60, condition = 'a', settings.invulnerable = true }]",
    );
    let mut session = lab.open(&study, "p");
    session.reply(Reply::Continue);
    let [first, second] = [(25.0, 1), (35.0, 0)].map(|(seconds, deaths)| play(&mut session, seconds, 0, deaths).config);
    assert_eq!((first.seconds, second.seconds), (Some(60.0), Some(35.0)));
    assert_eq!((first.mode, first.invulnerable, first.gaze_delay.fixed_ms), (Mode::NoGaze, true, 40.0));
    assert_eq!(
        (first.options.pace, first.options.dwell_s, first.options.head),
        (2.0, 0.3, HeadPreset::N.motion(Tuning::built_in()))
    );
    assert!(first.seed != second.seed && matches!(session.prompt(), Prompt::Finished));
}

#[test]
fn a_crash_resumes_at_the_same_question_and_restarts_a_run_in_a_new_folder() {
    let lab = Lab::new();
    let study = lab.study(&format!("steps = [{QUESTIONS}, {{ kind = 'runs', seconds = 60 }}]"));
    lab.open(&study, "p").reply(Reply::Answer(Some(Answer::Text("yes".into()))));
    edit(&lab.path("results/participant-p/log.jsonl"), |log| log + "{\"unix_s\":1");

    let mut session = lab.open(&lab.study("steps = [{ kind = 'rest' }]"), "P ");
    session.reply(Reply::Continue);
    assert!(session.has_old_plan() && matches!(session.prompt(), Prompt::Question { number: 2, .. }));
    session.reply(Reply::PreviousQuestion);
    assert!(matches!(session.prompt(), Prompt::Question { earlier: Some(Answer::Text(text)), .. } if text == "yes"));
    for reply in [Reply::Answer(None), Reply::Answer(None), Reply::Continue] {
        session.reply(reply);
    }
    play(&mut session, 25.0, 0, 1);
    drop(session);

    let mut session = lab.open(&study, "p");
    for reply in [Reply::Continue, Reply::Continue] {
        session.reply(reply);
    }
    assert_eq!(play(&mut session, 60.0, 0, 0).config.seconds, Some(60.0));
    assert!(session.folder().join("recordings/step-002-002").exists());
}

#[test]
fn an_id_that_is_open_finished_or_anothers_is_refused() {
    let lab = Lab::new();
    let study = lab.study("steps = [{ kind = 'rest' }]");
    let refusal = |study: &Study, enrolment: &Enrolment| Session::open(study, enrolment).err().unwrap().to_string();
    let mut session = lab.open(&study, "p");
    let mut simulated = lab.enrolment("p");
    simulated.simulated_player = Some("expert".into());
    assert!(refusal(&study, &lab.enrolment("p")).contains("open in another window"));
    session.reply(Reply::Continue);
    drop(session);
    assert!(refusal(&study, &lab.enrolment("P")).contains("has finished"));
    assert!(refusal(&study, &simulated).contains("a person's"));
    assert!(
        refusal(&lab.study("name = 'other'\nsteps = [{ kind = 'rest' }]"), &lab.enrolment("p"))
            .contains("belongs to the study")
    );
    assert!(refusal(&study, &lab.enrolment("q01")).contains("has the number 1 already"));
    assert!(refusal(&study, &lab.enrolment(" ")).contains("an id must be"));
}

#[test]
fn ids_stay_inside_the_folder_and_give_numbers() {
    let lab = Lab::new();
    let study = lab.study("steps = [{ kind = 'rest' }]");
    let ids = ["lab-b-007", "../../x", "CON", "C:\\y", "%2E", ".", "Zoë"];
    let sessions = ids.map(|id| lab.open(&study, id));
    assert_eq!(sessions.each_ref().map(Session::number), [7, 1, 2, 3, 4, 5, 6]);
    assert!(
        sessions
            .iter()
            .zip(ids)
            .all(|(session, id)| session.id() == id && session.folder().parent() == Some(&lab.path("results")))
    );
    assert_eq!(fs::read_dir(lab.path("results")).unwrap().count(), ids.len());
}

#[test]
fn a_staircase_delays_one_run_of_each_trial_from_its_cue_on() {
    let lab = Lab::new();
    let mut session = lab.open(&lab.study("steps = [{ kind = 'staircase', right_in_a_row = 2, trials_max = 8 }]"), "p");
    let mut delays_ms = Vec::new();
    let mut seconds = 0;
    while matches!(session.prompt(), Prompt::Cue(_)) {
        let [first, second] = [(); 2].map(|()| {
            let at_cue = session.gaze_delay();
            session.reply(Reply::Continue);
            let config = play(&mut session, 5.0, 0, 0).config;
            assert_eq!(at_cue, config.gaze_delay);
            (config.seed, at_cue.fixed_ms)
        });
        assert_eq!((first.0, first.1.min(second.1)), (second.0, 0.0));
        delays_ms.push(first.1 + second.1);
        seconds += usize::from(second.1 > 0.0);
        session.reply(Reply::Choice { second: second.1 > 0.0 });
    }
    assert_eq!(delays_ms, [200.0, 200.0, 100.0, 100.0, 50.0, 50.0, 25.0, 25.0]);
    assert!((1..8).contains(&seconds));
}

#[test]
fn the_experimenter_recalibrates_redoes_goes_back_and_skips() {
    let lab = Lab::new();
    let mut session =
        lab.open(&lab.study(&format!("steps = [{{ kind = 'calibration', tries = 2 }}, {QUESTIONS}]")), "p");
    for goes_on in [false, true] {
        session.reply(Reply::Calibrated(None));
        assert!(matches!(session.prompt(), Prompt::Calibration { may_go_on, .. } if may_go_on == goes_on));
    }
    for reply in [Reply::Continue, Reply::Answer(None)] {
        session.reply(reply);
    }
    session.command(ExperimenterCommand::Recalibrate);
    assert!(matches!(session.prompt(), Prompt::Calibration { tries: 0, .. }));
    session.command(ExperimenterCommand::Skip);
    assert!(matches!(session.prompt(), Prompt::Question { number: 2, .. }));
    session.command(ExperimenterCommand::Redo);
    assert!(matches!(session.prompt(), Prompt::Question { number: 1, .. }));
    let places = [ExperimenterCommand::Back, ExperimenterCommand::Back, ExperimenterCommand::Skip].map(|command| {
        session.command(command);
        session.place()[0]
    });
    assert_eq!(places, [1, 1, 2]);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn after_any_replies_and_orders_the_log_leads_back_to_the_same_step(moves in prop::collection::vec(0..14_u8, 0..50)) {
        let lab = Lab::new();
        let trials = "{ kind = 'pairs', conditions = ['a', 'b'], question = '', seconds = 1, repeats = 20 }";
        let study = lab.study(&format!("conditions = {{ a = {{}}, b = {{}} }}\nsteps = [{QUESTIONS}, {{ kind = 'runs', seconds = 9 }}, {trials}]"));
        let mut session = lab.open(&study, "p");
        for choice in moves {
            match (choice, session.prompt()) {
                (0..4, _) => session.command([ExperimenterCommand::Redo, ExperimenterCommand::Back, ExperimenterCommand::Skip, ExperimenterCommand::Recalibrate][usize::from(choice)].clone()),
                (_, Prompt::Play(_)) => drop(play(&mut session, 5.0, 0, u32::from(choice % 2))),
                _ => {
                    for reply in [Reply::Continue, Reply::Answer(None), Reply::Choice { second: true }] {
                        session.reply(reply);
                    }
                }
            }
        }
        let place = session.place();
        drop(session);
        prop_assert_eq!(lab.open(&study, "p").place(), place);
    }
}

#[test]
fn a_resume_keeps_the_screen_and_asks_for_a_calibration() {
    let lab = Lab::new();
    let study = lab.study("diagonal_in = 15\nsteps = [{ kind = 'calibration', tries = 1 }, { kind = 'rest' }]");
    let mut first = lab.enrolment("p");
    first.viewing = [None, Some(90.0)];
    let mut session = Session::open(&study, &first).unwrap();
    for reply in [Reply::Calibrated(None), Reply::Continue] {
        session.reply(reply);
    }
    drop(session);
    let session = lab.open(&study, "p");
    assert_eq!(session.viewing(), [Some(15.0), Some(90.0)]);
    assert!(matches!(session.prompt(), Prompt::Calibration { tries: 0, may_go_on: false, .. }));
}

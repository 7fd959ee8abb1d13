//! `study`: check, run, withdraw and copy.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use zr_lab::study::{Enrolment, GazeKind, Roster, Session, Study};
use zr_runtime::{GazeChoice, Viewing};
use zr_webcam::Models;

use crate::cli::{PictureArgs, StudyCommand, StudyRunArgs, WindowArgs};
use crate::experimenter::{self, ExperimenterLink};
use crate::game::{self, Launch};
use crate::screens::StudyScreen;
use crate::store::{Settings, users_models_folder};
use crate::window;

pub fn run(command: StudyCommand) -> Result<()> {
    match command {
        StudyCommand::Check { file, number } => {
            Ok(writeln!(io::stdout(), "{}\nNo mistakes.", Study::read::<Settings>(&file)?.describe(number))?)
        }
        StudyCommand::Run(args) => take_part(&args),
        StudyCommand::Score(args) => super::score::run(&args),
        StudyCommand::Withdraw { folders, participant } => withdraw(&folders, &participant),
        StudyCommand::Copy { name } => copy(&name.to_lowercase()),
        StudyCommand::Console { monitor } => experimenter::show(monitor),
    }
}

fn take_part(args: &StudyRunArgs) -> Result<()> {
    let study = Study::read::<Settings>(&args.file)?;
    let mut enrolment = Enrolment::default();
    enrolment.results = args.out.clone();
    enrolment.id = args.participant.clone();
    enrolment.number = args.number;
    enrolment.viewing = [args.diagonal_in, args.distance_cm].map(|size| size.map(|size| size as f32));
    if let Some(player) = args.player {
        enrolment.simulated_player = Some(player.to_string());
        let mut roster = Roster::read(&study, &enrolment)?;
        for number in 1..=args.count.unwrap_or(1) {
            if args.count.is_some() {
                enrolment.id = format!("{}{number}", args.participant);
                enrolment.number = Some(number);
            }
            let mut session = open(&mut roster, &study, &enrolment)?;
            zr_lab::study::pilot(&mut session, player)?;
            writeln!(io::stdout(), "{}", session.folder().display())?;
        }
        return Ok(());
    }

    // Nobody is enrolled for a session that cannot start.
    source(study.gaze(), args.gaze.as_ref())?;
    let models = (study.gaze() == GazeKind::Webcam).then(users_models_folder);
    models.as_deref().map(Models::check).transpose()?;
    let desktop = window::desktop()?;
    let session = open(&mut Roster::read(&study, &enrolment)?, &study, &enrolment)?;
    let picture = PictureArgs { window: args.window, backend: args.backend, ..PictureArgs::default() };
    let mut window = WindowArgs::for_study(source(session.gaze(), args.gaze.as_ref())?, picture, args.monitor);
    window.lsl_out = args.lsl_out;
    let [diagonal_in, distance_cm] = session.viewing();
    let viewing = Viewing { diagonal_in, distance_cm: distance_cm.unwrap_or(Viewing::default().distance_cm) };
    let link =
        args.experimenter.map(ExperimenterLink::open).transpose().context("cannot open the experimenter's window")?;
    let launch = Launch { study: Some((StudyScreen::new(session, link), viewing)), models, ..Launch::menu(window) };
    game::play(Some(desktop), launch).map(drop)
}

fn open(roster: &mut Roster, study: &Study, enrolment: &Enrolment) -> Result<Session> {
    let session = Session::open_among(roster, study, enrolment)?;
    let [step, steps] = session.place();
    let simulated = if enrolment.simulated_player.is_some() { " (simulated)" } else { "" };
    eprintln!(
        "Participant {:?}{simulated}, number {}, is at step {step} of {steps}, in {}.",
        session.id(),
        session.number(),
        std::path::absolute(session.folder())?.display()
    );
    if !session.is_stored() && enrolment.simulated_player.is_none() {
        eprintln!("Nothing is stored there until they consent.");
    }
    for fault in session.damage() {
        eprintln!("Damaged: {fault}");
    }
    if session.has_old_plan() {
        eprintln!("The study file has changed since. This participant keeps the steps that they began with.");
    }
    Ok(session)
}

/// The flag may say where the study's tracker is, but cannot change what it is.
fn source(kind: GazeKind, flag: Option<&GazeChoice>) -> Result<GazeChoice> {
    let name = match kind {
        GazeKind::Gp3 => "gp3",
        GazeKind::EyeTribe => "eyetribe",
        GazeKind::Lsl => "lsl",
        GazeKind::Udp => "udp",
        GazeKind::Webcam => "webcam",
        GazeKind::Pointer => "pointer",
        other => bail!("this build has no source for a study whose gaze is {other:?}"),
    };
    match flag {
        None => name.parse().map_err(anyhow::Error::msg),
        Some(GazeChoice::Pointer) if name == "pointer" => Ok(GazeChoice::Pointer),
        Some(choice @ GazeChoice::Tracker(tracker)) if tracker.kind.name == name => Ok(choice.clone()),
        Some(_) => bail!("this study's gaze is {name}, and --gaze cannot change that; edit the study file"),
    }
}

fn withdraw(folders: &[PathBuf], id: &str) -> Result<()> {
    let withdrawal = zr_lab::study::withdraw(folders, id)?;
    let mut out = io::stdout();
    for path in &withdrawal.removed {
        writeln!(out, "Removed the data in {}", path.display())?;
    }
    for path in &withdrawal.kept {
        writeln!(out, "Kept {}, which the game did not write. Look whether it must go too.", path.display())?;
    }
    writeln!(out, "Reports count the withdrawal by {}, which holds nothing personal.", withdrawal.marker.display())?;
    let elsewhere = "Earlier reports and exports, tables of answers, backups and the tracker's own files";
    Ok(writeln!(out, "{elsewhere} still hold this participant's data. Delete them, or make them again.")?)
}

fn copy(name: &str) -> Result<()> {
    let text = StudyCommand::shipped_files().find(|file| file.0 == name).map_or("", |file| file.1);
    let path = format!("{name}.toml");
    File::create_new(&path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {path}"))?;
    Ok(writeln!(io::stdout(), "{path}")?)
}

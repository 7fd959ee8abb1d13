//! Recordings as a BIDS 1.11 eye-tracking data set.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use zr_rules::Mode;

use super::cohort::Cohort;
use super::gaze_samples::sampling_interval_s;
use super::person::Life;
use crate::files::{self, Fault};
use crate::provenance;
use crate::recording::file_names::{EVENTS, GAZE, PAUSED_GAZE};
use crate::recording::{Header, Recording, Source};

const MISSING: &str = "n/a";
const PUPIL_SIZE_MEANING: &str = "The pupil's diameter or area, in the tracker's own unit";
/// In the order of [`zr_gaze::EyeChoice`].
const EYES: [&str; 3] = ["cyclopean", "left", "right"];
/// Places among the values that a sample has for one eye.
const X: usize = 0;
const Y: usize = 1;
const PUPIL_MM: usize = 2;
const PUPIL_SIZE: usize = 3;
const README: &str = "Eye tracking from Zombie Runner, a first-person running game that is played with the eyes.

Each run is one life in the game, and each task is a condition. Each sidecar says what its times are, under
timestamp, and whether the screen's size or distance was assumed, under GameRun in events.json.
Gaze is unfiltered, in pixels of the tracked monitor from its top left. recording-eye1 is the tracker's best point;
eye2 and eye3 are the left and the right eye, where the tracker gave them.
";
const TRUE_TIME: &str = "Real time from the start of the run. A sample has the tracker's own time, mapped to the \
    computer's clock, with no added delay. Pauses keep their length";
const GAME_TIME: &str = "Game time from the start of the run, less any fixed delay that was added. This recording has \
    no true times: pauses are cut out, and samples may be bunched at slow frames";

#[derive(Deserialize)]
struct Sample {
    /// The game's time as it is read, which a sample from a pause lacks. It then becomes the time to export.
    #[serde(default)]
    t_s: f64,
    true_s: Option<f64>,
    x: Option<f32>,
    y: Option<f32>,
    left_x: Option<f32>,
    left_y: Option<f32>,
    left_pupil_mm: Option<f32>,
    left_pupil_size: Option<f32>,
    right_x: Option<f32>,
    right_y: Option<f32>,
    right_pupil_mm: Option<f32>,
    right_pupil_size: Option<f32>,
}

impl Sample {
    /// The x, the y, and the pupil in millimetres and in the tracker's unit, of one of `EYES`.
    fn of(&self, eye: usize) -> [Option<f32>; 4] {
        match eye {
            0 => [self.x, self.y, None, None],
            1 => [self.left_x, self.left_y, self.left_pupil_mm, self.left_pupil_size],
            _ => [self.right_x, self.right_y, self.right_pupil_mm, self.right_pupil_size],
        }
    }
}

#[derive(Deserialize)]
struct Event {
    /// Only a night has this column.
    value: Option<String>,
    t_s: f64,
    true_s: Option<f64>,
    event: String,
    id: Option<u32>,
    kind: Option<String>,
    lane: Option<String>,
    health: Option<u32>,
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(MISSING.into(), |value| value.to_string())
}

/// Writes into the empty folder `out`. `on_read` is called after each recording.
pub fn export(cohort: &mut Cohort, out: &Path, on_read: &mut impl FnMut()) -> Result<(), Fault> {
    let mut participants = "participant_id\tsource_id\tsimulated\n".to_owned();
    let mut faults = Vec::new();
    let mut caveats = Vec::new();
    let mut tasks = Vec::new();
    let mut subjects = 0;
    for person in &cohort.people {
        let subject = format!("sub-{:03}", subjects + 1);
        let mut runs = BTreeMap::<_, u32>::new();
        for life in &person.lives {
            match read(life, &mut caveats) {
                Ok(run) => {
                    let task = match life.condition.as_str() {
                        _ if life.is_practice => "practice".into(),
                        name if name.eq_ignore_ascii_case("practice") => format!("{name} (the condition)"),
                        name => name.to_owned(),
                    };
                    let task = &task;
                    let label = label(task, &mut tasks);
                    let number = *runs.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1);
                    run.write(
                        &out.join(&subject).join("beh"),
                        &format!("{subject}_task-{label}_run-{number}"),
                        task,
                        life,
                    )?;
                }
                Err(fault) => faults.push(fault),
            }
            on_read();
        }
        if !runs.is_empty() {
            let id = files::as_text_cell(&person.id).replace(|it: char| it.is_control() || it == '"', "_");
            let _ = writeln!(participants, "{subject}\t{id}\t{}", person.is_simulated);
            subjects += 1;
        }
    }
    if subjects == 0 {
        return Err(faults
            .into_iter()
            .next()
            .unwrap_or(Fault::new(out, "nobody has finished a step with play in it yet")));
    }
    for fault in &faults {
        cohort.leave_out(fault);
    }
    for caveat in caveats {
        cohort.warn(caveat.to_string());
    }
    let name = format!(
        "Zombie Runner: {}{}",
        cohort.study_name().unwrap_or("recorded runs"),
        if cohort.is_simulated() { " (simulated)" } else { "" }
    );
    let generator = json!({ "Name": "Zombie Runner", "Version": provenance::build() });
    let description =
        json!({ "Name": name, "BIDSVersion": "1.11.0", "DatasetType": "raw", "GeneratedBy": [generator] });
    files::write_json(&out.join("dataset_description.json"), &description)?;
    let columns = json!({
        "source_id": { "Description": "The id in the study, or the recording's folder" },
        "simulated": { "Description": "A simulated player, not a person" },
    });
    files::write_json(&out.join("participants.json"), &columns)?;
    files::write_new(&out.join("participants.tsv"), participants)?;
    files::write_new(&out.join("README"), README)
}

/// A label has only letters and digits, and no two tasks may share one.
fn label(task: &str, known: &mut Vec<(String, String)>) -> String {
    if let Some((_, label)) = known.iter().find(|it| it.0 == task) {
        return label.clone();
    }
    let mut label: String = task.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    while label.is_empty() || known.iter().any(|it| it.1 == label) {
        label += &known.len().to_string();
    }
    known.push((task.to_owned(), label.clone()));
    label
}

struct Run {
    header: Header,
    samples: Vec<Sample>,
    events: Vec<Event>,
    interval_s: f64,
    has_true_times: bool,
}

fn read(life: &Life, caveats: &mut Vec<Fault>) -> Result<Run, Fault> {
    let recording = Recording::open(&life.folder)?;
    caveats.extend(life.inspect(&recording)?.caveat);
    let mut samples = Vec::<Sample>::new();
    let mut events = Vec::new();
    recording.each_row(GAZE, |sample| samples.push(sample))?;
    let has_true_times = samples.iter().any(|sample| sample.true_s.is_some());
    if has_true_times {
        recording.each_row(PAUSED_GAZE, |sample| samples.push(sample))?;
    }
    for sample in &mut samples {
        // Game time includes the added delay, which is no part of the eye's movement.
        sample.t_s = sample.true_s.unwrap_or(sample.t_s - recording.header().gaze_delay_ms / 1e3);
    }
    if has_true_times {
        samples.sort_by(|a, b| a.t_s.total_cmp(&b.t_s));
    }
    // Samples that came in one burst may share a time, and a timestamp must rise.
    for index in 1..samples.len() {
        samples[index].t_s = samples[index].t_s.max(samples[index - 1].t_s + 1e-6);
    }
    recording.each_row(EVENTS, |event| events.push(event))?;
    let interval_s = sampling_interval_s(samples.iter().map(|sample| sample.t_s));
    let interval_s = interval_s.ok_or_else(|| Fault::new(&life.folder, "it holds no gaze"))?;
    Ok(Run { header: recording.header().clone(), samples, events, interval_s, has_true_times })
}

impl Run {
    fn write(&self, folder: &Path, stem: &str, task: &str, life: &Life) -> Result<(), Fault> {
        std::fs::create_dir_all(folder).map_err(|error| Fault::unwritable(folder, error))?;
        let file = |ending: &str| folder.join(format!("{stem}_{ending}"));
        let mut table = "onset\tduration\ttrial_type\tthing\tkind\tlane\thealth\tgame_time".to_owned();
        let is_night = self.header.night.is_some();
        table += if is_night { "\tvalue\n" } else { "\n" };
        for Event { t_s, true_s, event, id, kind, lane, health, value } in
            self.events.iter().filter(|it| it.event != "tile")
        {
            let cells = [cell(*id), cell(kind.as_ref()), cell(lane.as_ref()), cell(*health)].join("\t");
            let value = if is_night { format!("\t{}", cell(value.as_ref())) } else { String::new() };
            let _ = writeln!(table, "{:.6}\t0\t{event}\t{cells}\t{t_s:.6}{value}", true_s.unwrap_or(*t_s));
        }
        files::write_new(&file("events.tsv"), table)?;
        files::write_json(&file("events.json"), &self.events_sidecar(task, life))?;

        for eye in (0..EYES.len()).filter(|&eye| eye == 0 || self.has(eye, X)) {
            let pupil = [PUPIL_MM, PUPIL_SIZE].into_iter().find(|&column| self.has(eye, column));
            let path = file(&format!("recording-eye{}_physio.tsv.gz", eye + 1));
            let monitor_px = self.header.geometry.monitor_px;
            let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            let rows = self.samples.iter().map(|sample| {
                let values = sample.of(eye);
                let [x, y] =
                    [X, Y].map(|axis| cell(values[axis].map(|share| format!("{:.2}", share * monitor_px[axis]))));
                let pupil = pupil.map(|column| format!("\t{}", cell(values[column])));
                format!("{:.6}\t{x}\t{y}{}\n", sample.t_s, pupil.unwrap_or_default())
            });
            let bytes = zipped.write_all(rows.collect::<String>().as_bytes()).and_then(|()| zipped.finish());
            files::write_new(&path, bytes.map_err(|error| Fault::new(&path, error))?)?;
            let pupil_unit = pupil.map(|column| if column == PUPIL_MM { "mm" } else { "arbitrary" });
            files::write_json(
                &file(&format!("recording-eye{}_physio.json", eye + 1)),
                &self.sidecar(eye, pupil_unit, task),
            )?;
        }
        Ok(())
    }

    fn has(&self, eye: usize, column: usize) -> bool {
        self.samples.iter().any(|sample| sample.of(eye)[column].is_some())
    }

    fn events_sidecar(&self, task: &str, life: &Life) -> Value {
        let geometry = self.header.geometry;
        let metres = |mm: f32| (f64::from(mm) * 10.0).round() / 1e4;
        let health = match self.header.mode {
            Mode::Expedition => "Health left, of 100",
            Mode::Night => "Hearts left, of 5",
            _ => "Thirds of health left",
        };
        let mut sidecar = json!({
            "TaskName": task,
            "GameRun": {
                "Recording": life.folder.file_name().map(|name| name.to_string_lossy()),
                "StudyStep": life.step.as_ref().map(|step| step.0),
                "StudyStepDescription": life.step.as_ref().map(|step| &step.1),
                "IsPractice": life.is_practice,
                "HasTrueTimes": self.has_true_times,
                "ScreenSizeIsAssumed": self.header.assumed().screen_size,
                "ScreenDistanceIsAssumed": self.header.assumed().distance,
                "Mode": self.header.mode,
                "Seed": self.header.seed,
                "AddedGazeDelayMs": self.header.gaze_delay_ms,
                "AddedGazeJitterMs": self.header.gaze_jitter_ms,
            },
            "StimulusPresentation": {
                "SoftwareName": "Zombie Runner",
                "SoftwareVersion": self.header.build,
                "ScreenDistance": metres(geometry.distance_mm),
                "ScreenOrigin": ["top", "left"],
                "ScreenResolution": geometry.monitor_px.map(|side| side as u32),
                "ScreenSize": geometry.monitor_mm.map(metres),
            },
            "game_time": { "Description": "The game's own time, which stands still in a pause", "Units": "s" },
            "trial_type": { "Description": "The game's event" },
            "thing": { "Description": "The id of the obstacle or enemy" },
            "kind": { "Description": "What that thing is" },
            "lane": { "Description": "Where it was placed" },
            "health": { "Description": health },
        });
        if self.header.night.is_some() {
            sidecar["value"] =
                json!({ "Description": "The route or perk, the leg's number, or the count of bolts or marks" });
        }
        sidecar
    }

    fn sidecar(&self, eye: usize, pupil_unit: Option<&str>, task: &str) -> Value {
        let columns =
            &["timestamp", "x_coordinate", "y_coordinate", "pupil_size"][..3 + usize::from(pupil_unit.is_some())];
        let chosen = self.header.eye() as usize;
        let webcam = format!("a webcam, with no eye tracker: {}", self.header.tracker_names.join(", then "));
        let mut sidecar = json!({
            "TaskName": task,
            "PhysioType": "eyetrack",
            "RecordedEye": EYES[if eye == 0 && self.has(chosen, X) { chosen } else { eye }],
            "SampleCoordinateSystem": "gaze-on-screen",
            "SamplingFrequency": (100.0 / self.interval_s).round() / 100.0,
            "StartTime": self.samples[0].t_s,
            "Columns": columns,
            "ManufacturersModelName": match &self.header.source {
                Source::Tracker(name) if name.starts_with("webcam") => &webcam,
                Source::Tracker(_) if !self.header.tracker_names.is_empty() => &self.header.tracker_names[0],
                Source::Tracker(name) => name.split(' ').next().unwrap_or_default(),
                Source::Pointer => "none: the pointer stood in for gaze",
                Source::File(_) => "unknown: gaze was read from a file",
                Source::SimulatedPlayer(_) => "none: a simulated player",
            },
            "RawDataFilters": "none",
            "timestamp": { "Description": if self.has_true_times { TRUE_TIME } else { GAME_TIME }, "Units": "s" },
            "x_coordinate": { "Description": "From the left of the monitor", "Units": "pixel" },
            "y_coordinate": { "Description": "From the top of the monitor", "Units": "pixel" },
        });
        if let Some(unit) = pupil_unit {
            sidecar["pupil_size"] = json!({ "Description": if unit == "mm" { "The pupil's diameter" } else { PUPIL_SIZE_MEANING }, "Units": unit });
        }
        if let Some(degrees) = self.header.calibration.and_then(|quality| quality.accuracy_deg).filter(|_| eye == 0) {
            sidecar["AverageCalibrationError"] = json!((f64::from(degrees) * 1e3).round() / 1e3);
            sidecar["CalibrationErrorRestsOnAssumed"] = json!(self.header.assumed().what().unwrap_or("nothing"));
        }
        sidecar
    }
}

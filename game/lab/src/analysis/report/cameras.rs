//! Accuracy, time, damage and motion under each camera, and the styles in which people played.

use std::collections::BTreeMap;

use maud::html;
use zr_rules::expedition::{CameraKind, Derived};

use super::measures::{Measures, entry};
use super::plots::Grouped;
use super::section::{Section, ratio};
use super::table::{Table, row};
use crate::analysis::camera_figures::CameraFigures;
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::person::Life;
use crate::analysis::statistics::{Description, mean};
use crate::analysis::styles::Clustering;
use crate::files::Fault;
use crate::recording::file_names::{DERIVED, EVENTS, FEATURES, SPANS};
use crate::recording::{LifeTotals, Recording, Source};

const CAMERAS: &str = "Accuracy is the share of shots and blows that struck an enemy. Time and damage are all of a participant's, over the clearings that they cleared. Speed and jerk are of the turns by hand and by gaze, sampled ten times a second, without recoil, bob or shake; jerk is a root mean square. Figures are means over participants, and the bars show one standard error.";
const STYLES: &str = "Play is cut into spans of 30 s, and k-means groups them by their standardised features, all but the camera's speed. The number of styles, from 2 to 6, is the one with the highest silhouette; below 0.25, the groups are only a rough summary. Styles are numbered from the commonest, and are this report's own.";
const MEASURES: [&str; 5] =
    ["accuracy", "seconds a clearing", "damage a clearing", "camera speed, deg/s", "camera jerk, deg/s^3"];

/// A run that was cut short has no row for its last moments.
const ROW_LAG_MAX_S: f64 = 1.5;

#[derive(serde::Deserialize)]
struct Event {
    t_s: f64,
    event: String,
}

#[derive(Default)]
struct Play {
    lives: Vec<LifeTotals>,
    spans: Vec<Derived>,
}

/// One participant's play under one camera and condition.
pub(super) struct CameraPlay<'a> {
    participant: &'a str,
    condition: &'a str,
    camera: CameraKind,
    play: Play,
}

impl CameraPlay<'_> {
    fn group(&self) -> String {
        let camera = self.camera.to_string();
        if self.condition.split('+').any(|part| part == camera) {
            self.condition.into()
        } else {
            format!("{} ({camera})", self.condition)
        }
    }

    fn values(&self) -> [Option<f64>; 5] {
        let it = CameraFigures::of(&self.play.lives);
        [it.hit_rate, it.seconds_a_clearing, it.damage_a_clearing, it.speed_deg_per_s, it.jerk_deg_per_s3]
    }
}

/// `None` for the runner's modes, and for a recording from before there were such tables.
fn read_life(life: &Life) -> Result<Option<(CameraKind, Play)>, Fault> {
    let has_tables = [FEATURES, DERIVED].iter().any(|table| life.folder.join(table).exists());
    if !life.is_pooled || !has_tables {
        return Ok(None);
    }
    let recording = Recording::open(&life.folder)?;
    let Some(setup) = recording.header().expedition else { return Ok(None) };
    let mut play = Play::default();
    let mut last_event_s = 0.0;
    recording.each_row(DERIVED, |totals| play.lives = vec![totals])?;
    let mut is_switched = false;
    recording.each_row(EVENTS, |Event { t_s, event }| {
        last_event_s = t_s;
        is_switched |= event == "camera";
    })?;
    if is_switched {
        return Err(Fault::new(&life.folder, "its camera was switched during the run, so it counts for no camera"));
    }
    let fault = |cause| Err(Fault::new(&life.folder.join(DERIVED), cause));
    if !play.lives.iter().all(LifeTotals::is_sound) {
        return fault("a number in its last row is out of range");
    } else if play.lives.last().map_or(0.0, |last| last.t_s) + ROW_LAG_MAX_S < last_event_s {
        return fault("it ends before the run's events do; are rows missing?");
    }
    recording.each_row(SPANS, |row: BTreeMap<String, Option<f32>>| {
        play.spans.push(Derived(
            Derived::NAMES.map(|name| row.get(name).copied().flatten().filter(|value| value.is_finite())),
        ));
    })?;
    Ok(Some((if recording.header().source == Source::Pointer { CameraKind::Manual } else { setup.camera }, play)))
}

/// What cannot be read is added to `faults`.
pub(super) fn read<'a>(cohort: &'a Cohort, faults: &mut Vec<Fault>) -> Vec<CameraPlay<'a>> {
    let mut plays = Vec::<CameraPlay>::new();
    for (participant, life) in
        cohort.people.iter().flat_map(|person| person.sound_lives().map(|life| (&*person.id, life)))
    {
        let Ok(Some((camera, play))) = read_life(life).map_err(|fault| faults.push(fault)) else { continue };
        let condition = &*life.condition;
        match plays.iter_mut().find(|it| (it.participant, it.condition, it.camera) == (participant, condition, camera))
        {
            Some(earlier) => {
                earlier.play.lives.extend(play.lives);
                earlier.play.spans.extend(play.spans);
            }
            None => plays.push(CameraPlay { participant, condition, camera, play }),
        }
    }
    plays
}

pub(super) fn section(plays: &[CameraPlay], design: &Design, measures: &mut Measures) -> Section {
    const COLUMNS: &str = "accuracy,seconds_a_clearing,damage_a_clearing,speed_deg_per_s,jerk_deg_per_s3";
    let mut each = Table::new(
        "cameras",
        "By participant",
        &format!("participant,condition,camera,seconds,clearings,damage,{COLUMNS}"),
    )
    .folded();
    let mut groups = Vec::<(String, Vec<&CameraPlay>)>::new();
    for it in plays {
        let sum = |of: fn(&LifeTotals) -> f64| it.play.lives.iter().map(of).sum::<f64>();
        let clearings = sum(|life| life.clearings.into()) as usize;
        let damage = sum(|life| life.damage.into()) as usize;
        let cells = row![it.participant, it.condition, it.camera.to_string(), sum(|life| life.t_s), clearings, damage];
        each.add(cells.into_iter().chain(it.values().map(Into::into)).collect());
        for (name, value) in MEASURES.iter().zip(it.values()) {
            measures.add(name, it.condition, it.participant, value);
        }
        entry(&mut groups, &it.group()).push(it);
    }
    design.sort(&mut groups, |group| group.1[0].condition);
    let describe = |group: usize, measure: usize| {
        Description::of(&groups[group].1.iter().filter_map(|it| it.values()[measure]).collect::<Vec<_>>())
    };
    let mut means = Table::new("cameras-by-condition", "By camera", &format!("condition,camera,n,{COLUMNS}"));
    for (group, (_, own)) in groups.iter().enumerate() {
        let cells = row![own[0].condition, own[0].camera.to_string(), own.len()];
        means.add(
            cells.into_iter().chain((0..MEASURES.len()).map(|measure| describe(group, measure).mean.into())).collect(),
        );
    }
    let names: Vec<_> = groups.iter().map(|group| group.0.clone()).collect();
    let figure = |(measure, y_title): (usize, &str)| {
        let plot =
            Grouped { caption: format!("{y_title}, by camera"), x_title: "", y_title, groups: &names, series: &[] };
        plot.bars(|group, _| describe(group, measure))
    };
    let figures = MEASURES.into_iter().enumerate().filter(|_| groups.len() > 1).filter_map(figure).collect();
    Section { title: "Cameras", method: CAMERAS, figures, tables: vec![means, each], ..Section::default() }
}

pub(super) fn styles(plays: &[CameraPlay]) -> Section {
    let spans: Vec<_> = plays.iter().flat_map(|it| &it.play.spans).copied().collect();
    let Clustering { styles, silhouette } = Clustering::of(&spans);
    let styles = &styles;
    let spans = &spans;
    let count = if silhouette.is_some() { styles.centres.len() } else { 0 };
    let names: Vec<_> = (1..=count).map(|number| format!("style_{number}")).collect();
    let mut profiles = Table::new(
        "styles",
        "Each style's mean span",
        &["feature".into()].iter().chain(&names).cloned().collect::<Vec<_>>().join(","),
    );
    for (feature, name) in Derived::NAMES.into_iter().enumerate().filter(|_| count > 0) {
        let of = |style| {
            spans
                .iter()
                .filter(move |span| styles.of(Some(span)) == style)
                .filter_map(move |span| span.0[feature].map(f64::from))
        };
        profiles.add(
            row![name].into_iter().chain((0..count).map(|style| mean(&of(style).collect::<Vec<_>>()).into())).collect(),
        );
    }
    let mut shares = Table::new(
        "styles-by-participant",
        "Each participant's spans",
        "participant,condition,camera,style,spans,share",
    )
    .folded();
    let mut groups = Vec::<(String, Vec<(usize, f64)>)>::new();
    for (it, style) in plays.iter().flat_map(|it| (0..count).map(move |style| (it, style))) {
        let alike = it.play.spans.iter().filter(|span| styles.of(Some(span)) == style).count();
        let share = ratio(alike as f64, it.play.spans.len() as f64);
        shares.add(row![it.participant, it.condition, it.camera.to_string(), style + 1, alike, share]);
        entry(&mut groups, &it.group()).extend(share.map(|share| (style, share)));
    }
    let share = |group: usize, style| {
        Description::of(&groups[group].1.iter().filter(|it| it.0 == style).map(|it| it.1).collect::<Vec<_>>())
    };
    let plot = Grouped {
        caption: "Play styles by condition".into(),
        x_title: "",
        y_title: "share of spans",
        groups: &groups.iter().map(|group| group.0.clone()).collect::<Vec<_>>(),
        series: &names.iter().map(|name| name.replace('_', " ")).collect::<Vec<_>>(),
    };
    let figures = plot.bars(share).into_iter().collect();
    let remarks = html! {
        @if let Some(silhouette) = silhouette {
            p.lead { (count) " styles in " (spans.len()) " spans, with a silhouette of " (format!("{silhouette:.2}")) "." }
        } @else if !spans.is_empty() {
            p { "There is too little play to tell styles apart." }
        }
    };
    Section { title: "Play styles", method: STYLES, remarks, figures, tables: vec![profiles, shares] }
}

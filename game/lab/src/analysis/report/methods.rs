//! A draft of a paper's methods paragraph, from what was really recorded. Square brackets mark what the author must add.

use zr_gaze::EyeChoice;

use super::quality::last_validation;
use super::section::distinct;
use super::summaries::PersonSummary;
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::person::Person;
use crate::analysis::statistics::{Description, mean, median};
use crate::recording::{Assumed, CalibrationQuality, Header, Source};

const ANOVA: &str = "Measures were tested by ANOVA, with Type II sums of squares, on the participants who had a value in all \
    of their cells [for an effect of over two levels within participants, say whether you report p_gg, which has the \
    Greenhouse-Geisser correction]. They were followed up by t-tests with Holm's correction.";

/// The sentences that rest on the recordings.
pub(super) struct Draft(Vec<String>);

impl Draft {
    pub(super) fn of(cohort: &Cohort, summaries: &[PersonSummary], design: &Design) -> Self {
        let headers: Vec<_> = summaries.iter().flat_map(|own| &own.headers).map(|it| &it.0).collect();
        let mut sentences = vec![participants(cohort)];
        sentences.extend(exclusion_rules(cohort));
        if !headers.is_empty() {
            sentences
                .push(format!("They played Zombie Runner {}.", each_once(&headers, |header| header.build.clone())));
        }
        let expeditions: Vec<_> = headers.iter().copied().filter(|header| header.expedition.is_some()).collect();
        if !expeditions.is_empty() {
            let editions = each_once(&expeditions, |header| header.expedition.unwrap_or_default().edition.to_string());
            sentences.push(format!("The expedition was of edition {editions}."));
        }
        sentences.extend(factors(design));
        if !headers.is_empty() {
            sentences.push(screen(&headers, summaries));
            sentences.push(tracker(&headers, summaries));
            sentences.extend(quality(cohort, summaries));
            sentences.extend(latency(summaries));
            sentences.extend(added_delays(&headers));
        }
        if headers
            .iter()
            .any(|it| it.night.is_some() && matches!(&it.source, Source::Tracker(it) if it.starts_with("webcam")))
        {
            sentences.push("To allow for the webcam, the game slowed night's threats by 5%.".into());
        }
        if headers.iter().any(|header| header.source != Source::Pointer) {
            sentences.push(
                "Samples were labelled by the game's classifier. Fixations, which include smooth pursuit, had to last 60 ms, \
                 and a loss of the eyes for 50 to 500 ms counted as a blink."
                    .into(),
            );
        }
        Self(sentences)
    }

    pub(super) fn finish(mut self, has_anova: bool) -> String {
        self.0.extend(has_anova.then(|| ANOVA.into()));
        self.0.join(" ")
    }
}

fn exclusion_rules(cohort: &Cohort) -> Option<String> {
    let rules: Vec<_> = cohort.plan.exclusions.iter().map(|rule| rule.reason()).collect();
    (!rules.is_empty()).then(|| format!("The criteria for exclusion were: {}.", rules.join("; ")))
}

/// A staircase gives too many different delays to list.
fn added_delays(headers: &[&Header]) -> Option<String> {
    let mut delays_ms: Vec<_> = headers.iter().map(|header| header.gaze_delay_ms.round() as u32).collect();
    delays_ms.sort_unstable();
    delays_ms.dedup();
    let jitter_ms = headers.iter().map(|header| header.gaze_jitter_ms).fold(0.0, f64::max);
    let listed = match &delays_ms[..] {
        [0] if jitter_ms == 0.0 => return None,
        [least, _, _, _, _, .., most] => format!("{least} to {most}"),
        few => few.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    };
    let jitter =
        if jitter_ms > 0.0 { format!(", and by up to {jitter_ms:.0} ms more at random") } else { String::new() };
    Some(format!("We delayed the gaze on purpose by {listed} ms{jitter}."))
}

/// Every different description, since the computers of a study may differ.
fn each_once(headers: &[&Header], describe: impl Fn(&Header) -> String) -> String {
    let all: Vec<_> = headers.iter().map(|header| describe(header)).collect();
    distinct(all.iter().map(String::as_str)).join(" or ")
}

fn participants(cohort: &Cohort) -> String {
    let counts = super::exclusions::counts(cohort);
    let analysed = cohort.people.len();
    let total = analysed + counts.iter().map(|count| count.1).sum::<usize>();
    let who = match (cohort.is_simulated(), total) {
        (true, 1) => "simulated player, and no person,",
        (true, _) => "simulated players, and no person,",
        (false, 1) => "participant",
        (false, _) => "participants",
    };
    let reasons: Vec<_> = counts.iter().map(|(reason, count)| format!("{reason}: {count}")).collect();
    if reasons.is_empty() {
        return format!("{total} {who} took part, and none was excluded.");
    }
    format!(
        "{total} {who} took part. We left out {} ({}), and analysed {analysed}.",
        total - analysed,
        reasons.join("; ")
    )
}

fn factors(design: &Design) -> Option<String> {
    let named =
        design.named_factors().map(|(index, name)| (name, &design.factors[index])).filter(|it| it.1.levels.len() > 1);
    let described = named.map(|(name, factor)| {
        format!(
            "{name} ({}; {} participants)",
            factor.levels.join(", "),
            if factor.between { "between" } else { "within" }
        )
    });
    let described: Vec<_> = described.collect();
    (!described.is_empty()).then(|| format!("We varied {}.", described.join(" and ")))
}

fn screen(headers: &[&Header], summaries: &[PersonSummary]) -> String {
    let screens = each_once(headers, |header| {
        let [width_px, height_px] = header.geometry.monitor_px;
        let [width_cm, height_cm] = header.geometry.monitor_mm.map(|mm| mm / 10.0);
        let refresh = header.machine["refresh_hz"].as_f64().map(|hz| format!(", {hz:.0} Hz")).unwrap_or_default();
        format!("{width_cm:.1} × {height_cm:.1} cm ({width_px:.0} × {height_px:.0} pixels{refresh})")
    });
    let distances = each_once(headers, |header| format!("{:.0}", header.geometry.distance_mm / 10.0));
    let caution = assumed(summaries)
        .what()
        .map(|what| format!(" [The {what}: assumed, not measured. All degrees rest on that.]"));
    format!("The screen measured {screens}, and was seen from {distances} cm.{}", caution.unwrap_or_default())
}

/// For anyone who has a recording.
pub(super) fn assumed(summaries: &[PersonSummary]) -> Assumed {
    summaries
        .iter()
        .filter(|own| !own.headers.is_empty())
        .map(PersonSummary::assumed)
        .fold(Assumed::default(), Assumed::or)
}

fn tracker(headers: &[&Header], summaries: &[PersonSummary]) -> String {
    let sources = each_once(headers, |header| match &header.source {
        Source::SimulatedPlayer(_) => "a simulated tracker".into(),
        Source::Tracker(_) if header.is_simulated() => "a simulated tracker".into(),
        Source::Tracker(source) => live_tracker(source, header),
        Source::Pointer => "the pointer, with no eye tracker".into(),
        Source::File(_) => "a file".into(),
    });
    let rates_hz: Vec<_> = summaries.iter().flat_map(|own| &own.headers).filter_map(|it| it.1).collect();
    let ends_hz = rates_hz.iter().copied().reduce(f64::min).zip(rates_hz.iter().copied().reduce(f64::max));
    let rate = ends_hz.zip(median(&rates_hz)).map(|((low, high), median)| {
        if high < 1.05 * low { format!(", at {median:.1} Hz") } else { format!(", at {low:.1} to {high:.1} Hz") }
    });
    format!("Gaze came from {sources}{}.", rate.unwrap_or_default())
}

/// `source` is the kind and the address.
fn live_tracker(source: &str, header: &Header) -> String {
    let model = match &header.tracker_names[..] {
        [] => "[model]".into(),
        names => format!("[model; it called itself {}]", names.join(", then ")),
    };
    let tracker = match source.split(' ').next().unwrap_or_default() {
        "gp3" => format!("a Gazepoint eye tracker {model}"),
        "eyetribe" => "an EyeTribe eye tracker".into(),
        "lsl" => format!("an eye tracker {model} through Lab Streaming Layer"),
        "webcam" => {
            return format!(
                "a webcam {model}, by ridge regression on MediaPipe's face landmarks and on pictures of the eyes \
                 [a webcam is too coarse for measures of saccades, and its validations were judged by wider limits]"
            );
        }
        other => format!("an eye tracker {model} through the game's source {other}"),
    };
    match header.eye() {
        EyeChoice::Both => tracker,
        EyeChoice::Left => format!("{tracker}, using the left eye"),
        EyeChoice::Right => format!("{tracker}, using the right eye"),
    }
}

/// Like "0.80° (SD 0.10°)".
fn mean_and_sd(values: impl Iterator<Item = f64>, decimals: usize, unit: &str) -> Option<String> {
    let Description { mean, sd, .. } = Description::of(&values.collect::<Vec<_>>());
    let sd = sd.map(|sd| format!(" (SD {sd:.decimals$}{unit})")).unwrap_or_default();
    Some(format!("{:.decimals$}{unit}{sd}", mean?))
}

fn quality(cohort: &Cohort, summaries: &[PersonSummary]) -> Vec<String> {
    let of_person = |(person, own): (&Person, &PersonSummary)| match person.qualities_of_play() {
        none if none.is_empty() => Vec::from_iter(last_validation(person, own)),
        qualities => qualities,
    };
    let people: Vec<_> = cohort.people.iter().zip(summaries).map(of_person).filter(|own| !own.is_empty()).collect();
    let describe = |degrees: fn(&CalibrationQuality) -> Option<f32>| {
        let own_mean = |own: &Vec<_>| mean(&own.iter().filter_map(degrees).map(f64::from).collect::<Vec<_>>());
        mean_and_sd(people.iter().filter_map(own_mean), 2, "°")
    };
    let described = describe(|it| it.accuracy_deg).zip(describe(|it| it.precision_deg));
    let validated = described.map_or("No validation of the gaze was recorded.".into(), |(accuracy, precision)| {
        format!(
            "In the five-point validations that held during play (n = {}), mean accuracy was {accuracy} and RMS \
             sample-to-sample precision {precision}.",
            people.len()
        )
    });
    let loss = mean_and_sd(summaries.iter().filter_map(|own| Some(100.0 * own.data_loss()?)), 1, "%");
    [validated]
        .into_iter()
        .chain(loss.map(|loss| format!("Data loss during play, blinks included, was {loss}.")))
        .collect()
}

fn latency(summaries: &[PersonSummary]) -> Option<String> {
    let of =
        |index: usize| mean_and_sd(summaries.iter().filter_map(|own| Some(own.latencies_ms[index]?.p50)), 1, " ms");
    let (until, time) =
        of(1).map(|time| ("display", time)).or(of(0).map(|time| ("hand-over to the window system", time)))?;
    Some(format!(
        "The median time from a sample's arrival to its frame's {until} averaged {time}, without any added delay or the \
         tracker's own latency."
    ))
}

//! The settings of a step: layers from the study, its conditions and the step itself, each over the last.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use toml::de::DeValue;
use zr_gaze::Delay;
use zr_rules::expedition::{CameraKind, Director, Edition};
use zr_rules::{HeadPreset, Mode, RunConfig, Tuning};

use super::limits::within;
use crate::files::{Fault, Node, TomlFile, take_key};

const RUN_KEYS: [&str; 11] = [
    "mode",
    "edition",
    "camera",
    "director",
    "adapt",
    "variety",
    "practice",
    "invulnerable",
    "gaze_delay_ms",
    "gaze_jitter_ms",
    "head",
];

/// The settings of the program that shows a study. Every key has a default, and `game` holds the rules' options.
pub trait HostSettings: DeserializeOwned {
    /// The top-level keys that a study may set.
    const KEYS: &[&str];

    /// Where a study's defaults differ from a player's.
    fn study_defaults() -> Map<String, Value>;

    /// The dotted key of a value that is not allowed, and why.
    fn objection(&self) -> Option<(String, String)>;
}

/// What the command line sets for a single run.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RunKeys {
    mode: Mode,
    invulnerable: bool,
    gaze_delay_ms: f64,
    gaze_jitter_ms: f64,
    head: Option<HeadPreset>,
    edition: Edition,
    camera: CameraKind,
    director: Director,
    adapt: Option<bool>,
    variety: Option<bool>,
    /// Off by default, because a study has practice steps of its own.
    practice: bool,
}

/// Only the keys that were stated, so that one layer can be laid over another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SettingsLayer(Map<String, Value>);

impl SettingsLayer {
    pub(super) fn read<S: HostSettings>(file: &TomlFile, mut host_keys: Node) -> Result<Self, Fault> {
        let span = host_keys.span();
        let mut run_keys = toml::de::DeTable::new();
        for key in RUN_KEYS {
            run_keys.extend(take_key(&mut host_keys, key).map(|it| (toml::Spanned::new(it.span(), key.into()), it)));
        }
        let is_known = |key: &str| S::KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
        let mut keys = host_keys.get_ref().as_table().into_iter().flat_map(|table| table.keys());
        if let Some(key) = keys.find(|key| !is_known(key.get_ref())) {
            let known = [&RUN_KEYS, S::KEYS].concat().join(", ");
            return Err(file.fault_at(key.span().start, format!("unknown setting `{key}`, expected one of {known}")));
        }
        if let Some((key, cause)) = file.decode::<S>(&mut host_keys)?.objection() {
            return Err(file.fault_under(&host_keys, &key, format!("{key} {cause}")));
        }
        let mut run_keys = Node::new(span, DeValue::Table(run_keys));
        let run: RunKeys = file.decode(&mut run_keys)?;
        for (key, ms) in [("gaze_delay_ms", run.gaze_delay_ms), ("gaze_jitter_ms", run.gaze_jitter_ms)] {
            within(key, ms, 0.0..=Delay::MAX_MS).map_err(|(key, cause)| file.fault_under(&run_keys, &key, cause))?;
        }
        if !CameraKind::PLAYABLE.contains(&run.camera) {
            return Err(file.fault_under(&run_keys, "camera", "nobody can finish with a camera that never turns"));
        }

        let mut settings = Self(file.decode(&mut host_keys)?).overridden_by(&Self(file.decode(&mut run_keys)?));
        // A preset is stored as waves, so that a later layer can replace it with waves of its own.
        if let Some(preset) = run.head {
            settings.0.remove("head");
            let waves = json!({ "head": preset.motion(Tuning::built_in()) });
            merge(settings.0.entry("game").or_insert(Value::Null), &waves);
        }
        Ok(settings)
    }

    pub(super) fn overridden_by(&self, layer: &Self) -> Self {
        let mut merged = self.clone();
        merge_tables(&mut merged.0, &layer.0);
        merged
    }

    pub(super) fn maps_lsl(&self) -> bool {
        self.0.get("gaze").is_some_and(|gaze| gaze.get("lsl").is_some())
    }

    /// `None` unless these are the settings of an expedition.
    pub(super) fn edition(&self) -> Option<Edition> {
        RunKeys::deserialize(&self.0).ok().filter(|run| run.mode == Mode::Expedition).map(|run| run.edition)
    }

    pub(super) fn is_delayed(&self) -> bool {
        self.config(0).is_ok_and(|config| config.gaze_delay != Delay::default())
    }

    /// Names a feature in these settings that does not work with the pointer.
    pub(super) fn tracker_feature(&self) -> Option<&'static str> {
        let steers =
            self.config(0).is_ok_and(|config| config.switches().roams && config.expedition.camera.needs_tracker());
        if self.is_delayed() { Some("added gaze delay") } else { steers.then_some("a gaze camera") }
    }

    pub(super) fn config(&self, seed: u64) -> serde_json::Result<RunConfig> {
        let run = RunKeys::deserialize(&self.0)?;
        let mut config = RunConfig::new(run.mode, seed);
        config.invulnerable = run.invulnerable;
        let setup = &mut config.expedition;
        setup.edition = run.edition;
        setup.camera = run.camera;
        setup.director = run.director;
        setup.practice = run.practice;
        setup.adapt = run.adapt.unwrap_or(setup.adapt);
        setup.variety = run.variety.unwrap_or(setup.variety);
        config.gaze_delay = Delay { fixed_ms: run.gaze_delay_ms, jitter_ms: run.gaze_jitter_ms };
        config.options = self.0.get("game").map(Deserialize::deserialize).transpose()?.unwrap_or_default();
        Ok(config)
    }

    pub(super) fn for_host<S: HostSettings>(&self) -> serde_json::Result<S> {
        let mut keys = Self(S::study_defaults()).overridden_by(self).0;
        keys.retain(|key, _| !RUN_KEYS.contains(&key.as_str()));
        S::deserialize(keys)
    }
}

fn merge_tables(base: &mut Map<String, Value>, layer: &Map<String, Value>) {
    for (key, value) in layer {
        merge(base.entry(key).or_insert(Value::Null), value);
    }
}

fn merge(base: &mut Value, layer: &Value) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => merge_tables(base, layer),
        (base, layer) => *base = layer.clone(),
    }
}

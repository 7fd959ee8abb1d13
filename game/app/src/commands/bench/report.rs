//! A benchmark's result, as a table or as JSON, and its comparison with an earlier result.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zr_profiling::Spread;

use crate::scene::Quality;

/// The version of the JSON format.
pub const VERSION: u32 = 1;

/// The conditions that were measured.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub adapter: String,
    pub window: String,
    pub quality: Quality,
    pub render_scale: f64,
    pub journal: String,
    pub crowd: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub setup: Setup,
    pub foresee_ms: Option<Spread>,
    /// Encoding and submitting the scenery that is drawn ahead, and waiting for the GPU to finish it.
    pub scenery_ahead_ms: Option<Spread>,
    pub step_ms: Option<Spread>,
    pub draw_list_ms: Option<Spread>,
    pub step_and_draw_list_ms: Option<Spread>,
    pub text_ms: Option<Spread>,
    pub encode_ms: Option<Spread>,
    /// The sum of the parts above, without the scenery.
    pub processor_ms: Option<Spread>,
    /// By the GPU's own clock, where it has one.
    pub gpu_ms: Option<Spread>,
    pub submit_and_wait_ms: Option<Spread>,
    pub frame_ms: Option<Spread>,
    pub draw_calls_max: usize,
    pub instances_max: usize,
    pub triangles_max: usize,
    /// Those whose scenery was drawn ahead in vain.
    #[serde(default)]
    pub frames_drawn_whole: usize,
    /// Those whose scenery was drawn ahead, and then turned with the view.
    #[serde(default)]
    pub frames_turned: usize,
    /// The result that `--compare` names.
    #[serde(skip)]
    pub earlier: Option<Box<Report>>,
}

/// A count, or a part of the set-up.
struct Detail {
    name: String,
    value: Value,
    /// The earlier result's value, if it differs.
    earlier: Option<Value>,
}

impl Detail {
    fn new(name: &str, value: Value, earlier: Option<Value>) -> Self {
        Self { name: name.to_owned(), earlier: earlier.filter(|earlier| *earlier != value), value }
    }
}

impl Report {
    pub fn read(path: &Path) -> Result<Self> {
        let text = zr_lab::files::read_text(path, 1).with_context(|| format!("cannot read {}", path.display()))?;
        let report: Self = serde_json::from_str(&text)
            .with_context(|| format!("{} is not what `bench --json` prints", path.display()))?;
        ensure!(report.version <= VERSION, "{} is from a later release (version {})", path.display(), report.version);
        Ok(report)
    }

    fn times(&self) -> [(&'static str, Option<Spread>); 11] {
        [
            ("foresee", self.foresee_ms),
            ("scenery_ahead", self.scenery_ahead_ms),
            ("step", self.step_ms),
            ("draw_list", self.draw_list_ms),
            ("step_and_draw_list", self.step_and_draw_list_ms),
            ("text", self.text_ms),
            ("encode", self.encode_ms),
            ("processor", self.processor_ms),
            ("gpu", self.gpu_ms),
            ("submit_and_wait", self.submit_and_wait_ms),
            ("frame", self.frame_ms),
        ]
    }

    /// Each time's p50 and p99 over the earlier result's.
    fn ratios(&self) -> [Option<[f64; 2]>; 11] {
        let ratio = |now: f64, then: f64| (100.0 * now / then).round() / 100.0;
        std::array::from_fn(|row| {
            let now = self.times()[row].1?;
            let then = self.earlier.as_ref()?.times()[row].1.filter(|then| then.p50 > 0.0)?;
            Some([ratio(now.p50, then.p50), ratio(now.p99, then.p99)])
        })
    }

    fn count_details(&self) -> [Detail; 5] {
        let detail = |name, count: fn(&Self) -> usize| {
            Detail::new(name, count(self).into(), self.earlier.as_ref().map(|earlier| count(earlier).into()))
        };
        [
            detail("draw calls, at most", |report| report.draw_calls_max),
            detail("instances, at most", |report| report.instances_max),
            detail("triangles, at most", |report| report.triangles_max),
            detail("frames drawn whole", |report| report.frames_drawn_whole),
            detail("frames turned", |report| report.frames_turned),
        ]
    }

    fn setup_details(&self) -> Vec<Detail> {
        let setup = json!(self.setup);
        let earlier_setup = self.earlier.as_ref().map(|earlier| json!(earlier.setup));
        let earlier = |key: &str| earlier_setup.as_ref().map(|setup| setup[key].clone());
        let fields = setup.as_object().into_iter().flatten();
        fields.map(|(key, value)| Detail::new(key, value.clone(), earlier(key))).collect()
    }

    pub fn json(&self) -> Result<String> {
        let mut value = serde_json::to_value(self)?;
        for ((name, _), ratios) in self.times().into_iter().zip(self.ratios()) {
            if let Some([p50, p99]) = ratios {
                value["over_earlier"][format!("{name}_ms")] = json!({ "p50": p50, "p99": p99 });
            }
        }
        for detail in self.setup_details() {
            if let Some(earlier) = detail.earlier {
                value["earlier_setup"][&detail.name] = earlier;
            }
        }
        Ok(value.to_string())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let compared = if self.earlier.is_some() { "   p50, p99 over the earlier" } else { "" };
        writeln!(out, "{:<20}{:>9}{:>9}{:>9}{:>9}{compared}", "ms", "p50", "p95", "p99", "max")?;
        for ((name, spread), ratios) in self.times().into_iter().zip(self.ratios()) {
            let figures = spread.map(|spread| spread.values().map(|ms| format!("{ms:>9.3}")).concat());
            let ratios = ratios.map(|[p50, p99]| format!("   x{p50:.2}  x{p99:.2}")).unwrap_or_default();
            let figures = figures.unwrap_or("    this adapter has no timestamps".into());
            writeln!(out, "{:<20}{figures}{ratios}", name.replace('_', " "))?;
        }
        let unquoted = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        for detail in self.count_details().into_iter().chain(self.setup_details()) {
            write!(out, "\n{:<22}{}", detail.name.replace('_', " "), unquoted(detail.value))?;
            if let Some(earlier) = detail.earlier {
                write!(out, "   (earlier: {})", unquoted(earlier))?;
            }
        }
        Ok(())
    }
}

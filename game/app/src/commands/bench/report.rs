//! A benchmark's result: printed, read back, and set beside an earlier one.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zr_profiling::Spread;

use crate::scene::Quality;

pub const VERSION: u32 = 1;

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
    /// Encoded, submitted and waited for.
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
    #[serde(skip)]
    pub earlier: Option<Box<Report>>,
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

    /// Each part of the set-up, with the earlier one if that differs.
    fn setup_lines(&self) -> Vec<(String, Value, Option<Value>)> {
        let now = json!(self.setup);
        let then = self.earlier.as_ref().map(|earlier| json!(earlier.setup));
        let parts = now.as_object().into_iter().flatten();
        let earlier = |key: &str, value| then.as_ref().map(|then| then[key].clone()).filter(|then| then != value);
        parts.map(|(key, value)| (key.clone(), value.clone(), earlier(key, value))).collect()
    }

    pub fn json(&self) -> Result<String> {
        let mut value = serde_json::to_value(self)?;
        for ((name, _), ratios) in self.times().into_iter().zip(self.ratios()) {
            if let Some([p50, p99]) = ratios {
                value["over_earlier"][format!("{name}_ms")] = json!({ "p50": p50, "p99": p99 });
            }
        }
        for (key, _, earlier) in self.setup_lines() {
            earlier.into_iter().for_each(|earlier| value["earlier_setup"][&key] = earlier);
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
        let counts = |report: &Self| json!([report.draw_calls_max, report.instances_max, report.triangles_max]);
        let now = counts(self);
        let then = self.earlier.as_deref().map(counts);
        let most = ["draw calls", "instances", "triangles"].into_iter().enumerate().map(|(index, name)| {
            let earlier = then.as_ref().map(|then| then[index].clone()).filter(|then| *then != now[index]);
            (format!("{name}, at most"), now[index].clone(), earlier)
        });
        let plain = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        most.chain(self.setup_lines()).try_for_each(|(name, value, earlier)| {
            let earlier = earlier.map(|earlier| format!("   (earlier: {})", plain(earlier))).unwrap_or_default();
            write!(out, "\n{:<22}{}{earlier}", name.replace('_', " "), plain(value))
        })
    }
}

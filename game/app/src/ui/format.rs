//! Numbers as the pages show them.

use zr_lab::recording::Assumed;

/// Minutes and seconds.
pub fn clock_text(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The English remark that goes with any degrees, if they rest on a guess.
pub fn degrees_remark(assumed: Assumed) -> Option<String> {
    assumed.what().map(|what| format!("Degrees rest on an assumed {what}."))
}

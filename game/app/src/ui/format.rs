//! Numbers as the pages show them.

/// Minutes and seconds.
pub fn clock_text(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

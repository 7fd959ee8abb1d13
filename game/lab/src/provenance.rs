//! Which build wrote a file, and when.

/// The release, and the commit if the build was made in a checkout.
pub(crate) fn build() -> String {
    format!("{} {}", env!("CARGO_PKG_VERSION"), env!("ZR_COMMIT")).trim().to_owned()
}

/// The time now, to the millisecond.
pub(crate) fn unix_s() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64 / 1e3
}

pub const TUNING: &str = include_str!("../tuning.toml");

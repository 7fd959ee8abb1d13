#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zr_gaze::internals::fuzz_open_gaze(bytes));

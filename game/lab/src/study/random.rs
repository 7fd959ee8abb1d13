//! The seeded random numbers of a study.

use rand::SeedableRng;
use rand_pcg::Pcg32;

/// One of many independent generators that the same seed gives.
pub(super) fn stream(seed: u64, number: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number)
}

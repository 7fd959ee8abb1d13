//! Paths and names from earlier releases, kept so that programs written against them still compile.
//!
//! An enum is re-exported rather than aliased, because its variants cannot be imported through an alias.

#![allow(deprecated)]

#[deprecated(note = "use the crate `zr_latency`")]
pub mod latency {
    pub use zr_latency::FeedbackKind;

    pub type Feedback = zr_latency::Feedback;
    pub type Ledger = zr_latency::Ledger;
    pub type Measurements = zr_latency::Measurements;
    pub type Report = zr_latency::Report;
    #[deprecated(note = "use `zr_latency::SampleTrace`")]
    pub type SampleWay = zr_latency::SampleTrace;
    pub type ShownFrame = zr_latency::ShownFrame;
    pub type Stage = zr_latency::Stage;
    pub const STAGES: [Stage; 6] = zr_latency::STAGES;
}

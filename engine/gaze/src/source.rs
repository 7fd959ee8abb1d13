//! The trait that every source of gaze implements, and how a source describes itself.

use std::io;

use crate::Sink;

/// Something that measures gaze: a tracker behind a socket, a vendor's library, a camera.
/// The [crate's documentation](crate) shows a whole one.
pub trait GazeSource: Send {
    /// Asked once, before the gaze thread starts.
    fn info(&self) -> SourceInfo;

    /// Opens the device, then reads from it for as long as [`Sink::keep_reading`] says to.
    ///
    /// It runs on the gaze thread, so what it keeps in local variables need not be `Send`. Each read should wait for
    /// [`Sink::READ_TIMEOUT`] at most, and should allocate nothing. Return an error if the device cannot be opened
    /// or is lost. Whenever it returns, it is called again after a short pause, until the tracker is dropped.
    fn stream(&mut self, sink: &mut Sink) -> io::Result<()>;
}

/// What a source is, and what it can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceInfo {
    /// The source's name on the command line and in recordings, such as `gp3`.
    pub name: &'static str,
    /// The name that is shown to the player, such as `Gazepoint`.
    pub title: &'static str,
    /// Where the device is, such as `127.0.0.1:4242`.
    pub address: String,
    /// Whether the source answers [`Command::Calibrate`](crate::Command::Calibrate).
    pub calibrates: bool,
    /// Whether it computes gaze from an ordinary camera's pictures. Such gaze is several times as noisy as a
    /// tracker's, and costs too much for its thread to be put ahead of drawing.
    pub is_webcam: bool,
}

impl SourceInfo {
    /// A source that only gives gaze, and whose title is its name. Set the other fields afterward.
    pub fn new(name: &'static str, address: impl Into<String>) -> Self {
        Self { name, title: name, address: address.into(), calibrates: false, is_webcam: false }
    }
}

/// A kind of source that the user can choose by name. [`SOURCES`](crate::SOURCES) lists this crate's.
#[derive(Clone, Copy, Debug)]
pub struct SourceKind {
    /// The same as its sources' [`SourceInfo::name`].
    pub name: &'static str,
    /// How this kind is written on the command line, such as `gp3[:HOST:PORT]`.
    pub usage: &'static str,
    /// Whether this kind is tried when the user names no source.
    pub is_searched: bool,
    /// Makes a source from the text after the colon, or says what is wrong with that text. It does no I/O.
    #[expect(clippy::type_complexity, reason = "an alias would hide the signature from those who implement it")]
    pub open: fn(Option<&str>) -> Result<Box<dyn GazeSource>, String>,
}

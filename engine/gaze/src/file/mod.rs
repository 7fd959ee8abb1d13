//! Reads recorded gaze. Files are streamed, a line at a time.
//!
//! [`format`] picks a reader, which gives rows on the file's own clock: [`table`], [`eyelink`] or [`capture`].
//! [`timeline`] puts those on one clock that always advances, and [`facts`] judges the file as a whole.

mod capture;
mod error;
mod eyelink;
mod facts;
mod format;
mod line_feeds;
mod reader;
mod row;
mod spelling;
mod steps;
mod table;
mod timeline;

pub use error::FileError;
pub use facts::FileFacts;
pub use reader::GazeFile;

//! Reads recorded gaze: Gazepoint Analysis exports, PyGaze logs, raw `<REC>` captures and plain
//! `t_s,x,y,valid` tables. Files are streamed, a line at a time.

mod capture;
mod error;
mod facts;
mod line_feeds;
mod reader;
mod row;
mod table;

pub use error::FileError;
pub use facts::FileFacts;
pub use reader::GazeFile;

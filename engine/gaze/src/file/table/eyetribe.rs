//! The logs that PyGaze, and so OpenSesame, writes of an EyeTribe: pixels, milliseconds, and messages among the samples.

use super::cells::Cells;
use super::header::Header;
use crate::Eye;
use crate::file::row::{ROW_CUT_SHORT, Row, Screen, measured_pupil, with_eyes};
use crate::file::spelling::{key, number};

const STATE_HAS_GAZE: u8 = 0x1;
const STATE_MAX: f64 = 31.0;
const NO_SCREEN: &str = "the gaze is in pixels, and no message before it gives the screen's size; add a line such as \
                         \"MSG display resolution: 1920x1080\" below the header";

pub(super) struct Log {
    /// A message has `MSG` here.
    timestamp: usize,
    time: usize,
    pub(super) per_second: f64,
    state: usize,
    point: [usize; 2],
    eye_points: [Option<[usize; 2]>; 2],
    pupils: [Option<usize>; 2],
    screen: Option<Screen>,
    is_in_message: bool,
}

impl Log {
    pub(super) fn find(header: &Header) -> Option<Self> {
        let time = header.column("time")?;
        Some(Self {
            timestamp: header.column("timestamp").unwrap_or_default(),
            time,
            per_second: header.per_second(time).unwrap_or(1e3),
            state: header.column("state")?,
            // `avgx` and `avgy` have been through the vendor's filter.
            point: header.point("raw")?,
            eye_points: ["lraw", "rraw"].map(|stem| header.point(stem)),
            pupils: ["lpsize", "rpsize"].map(|name| header.column(name)),
            screen: None,
            is_in_message: false,
        })
    }

    pub(super) fn row(&mut self, cells: Cells) -> Result<Option<Row>, String> {
        // A message is written as it came, so it may hold separators and run on over several lines.
        let runs_on = self.is_in_message && cells.record.len() == 1;
        self.is_in_message = runs_on || [0, self.timestamp].iter().any(|&column| cells.text(column).starts_with("MSG"));
        if self.is_in_message {
            self.screen = cells.texts().find_map(|text| stated_screen(&text)).or(self.screen);
            return Ok(None);
        }
        cells.check_not_too_wide()?;
        if cells.record.len() < cells.header.named_width() {
            return Err(ROW_CUT_SHORT.into());
        }
        let time = cells.whole_number(self.time, 1e15)?;
        let has_gaze = cells.number(self.state, STATE_MAX)? as u8 & STATE_HAS_GAZE != 0;
        let screen = self.screen.ok_or(NO_SCREEN)?;
        // A tracker that is not calibrated reports gaze, and puts it at the origin. A lost eye is there too.
        let point = |columns: Option<[usize; 2]>| {
            let Some([x, y]) = columns.filter(|_| has_gaze) else { return Ok(None) };
            let point_px = cells.optional_number(Some(x))?.zip(cells.optional_number(Some(y))?);
            point_px
                .filter(|&point_px| point_px != (0.0, 0.0))
                .map(|point_px| screen.fraction(point_px.into()))
                .transpose()
        };
        let eye = |side: usize| -> Result<Eye, String> {
            let pupil_size = measured_pupil(cells.optional_number(self.pupils[side])?);
            Ok(Eye { point: point(self.eye_points[side])?, pupil_size, pupil_mm: None })
        };
        let mut reading = with_eyes(point(Some(self.point))?, [eye(0)?, eye(1)?]);
        reading.eyes = reading.eyes.filter(|_| self.eye_points != [None; 2]);
        Ok(Some(Row { time_s: time, reading, ..Row::default() }))
    }
}

fn stated_screen(message: &str) -> Option<Screen> {
    let message = message.to_lowercase();
    let (label, size) = message.rsplit_once(':')?;
    let (width, height) = size.split_once('x').filter(|_| key(label).ends_with("displayresolution"))?;
    Screen::of_size([number(width.trim()).ok()?, number(height.trim()).ok()?])
}

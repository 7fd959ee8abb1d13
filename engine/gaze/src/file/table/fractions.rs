//! Tables whose gaze is in fractions of the screen: Gazepoint's, and plain ones such as a recording's `gaze.csv`.

use super::cells::Cells;
use super::header::Header;
use crate::file::row::{Row, measured_pupil};
use crate::messages::COORDINATE_MAX;
use crate::{Eye, Reading, ScreenFraction};

/// What stands before x and y in a point's names, and the name of its flag, best first.
const POINTS: [(&str, &str); 3] = [("bpog", "bpogv"), ("", "valid"), (VENDOR_FILTERED, "fpogv")];
const VENDOR_FILTERED: &str = "fpog";
/// The names of the time, best first, and how many of its units make a second.
const TIMES: [(&str, f64); 7] =
    [("ts", 1.0), ("time", 1.0), ("times", 1.0), ("tms", 1e3), ("timems", 1e3), ("t", 1.0), ("timestamp", 1.0)];

pub(super) struct Columns {
    time: usize,
    pub(super) per_second: f64,
    gaze: PointColumns,
    vendor_filtered: bool,
    eyes: [EyeColumns; 2],
    fixation: Option<usize>,
}

impl Columns {
    pub(super) fn find(header: &Header, vendor_only: bool) -> Result<Option<Self>, String> {
        let mut points = POINTS.into_iter().filter(|&(stem, _)| !vendor_only || stem == VENDOR_FILTERED);
        let point = points.find_map(|(stem, flag)| Some((stem, PointColumns::find(header, stem, flag)?)));
        let times = TIMES.into_iter().filter_map(|(name, per_second)| Some((header.column(name)?, per_second)));
        // A bare `ts` is short for a timestamp in any unit, and not for `t_s`.
        let time = times.min_by_key(|&(column, _)| header.written(column).eq_ignore_ascii_case("ts"));
        let Some(((stem, mut gaze), (time, per_second))) = point.zip(time) else { return Ok(None) };
        for column in gaze.point.into_iter().chain([time]).chain(gaze.flag) {
            header.check_unique(column)?;
        }
        gaze.flag = gaze.flag.or(header.column("validity"));
        Ok(Some(Self {
            time,
            per_second: header.per_second(time).unwrap_or(per_second),
            gaze,
            vendor_filtered: stem == VENDOR_FILTERED,
            eyes: [EyeColumns::find(header, 'l', "left"), EyeColumns::find(header, 'r', "right")],
            fixation: header.column("fpogid").or(header.column("fpogs")),
        }))
    }

    pub(super) fn row(&self, cells: Cells) -> Result<Row, String> {
        cells.check_not_too_wide()?;
        let time = cells.number(self.time, 1e12 * self.per_second)?;
        let mut reading = Reading { vendor_filtered: self.vendor_filtered, ..self.gaze.read(cells)? };
        let mut eye_fault = None;
        for (eye, columns) in reading.each_eye.iter_mut().zip(&self.eyes) {
            match columns.read(cells) {
                Ok(read) => *eye = read,
                Err(cause) => eye_fault = Some(cause),
            }
        }
        // A recording's `gaze.csv` has the eyes' columns even if its source left them blank.
        let seen = reading.each_eye.map(|eye| eye.point.is_some());
        let has_flags = self.eyes.iter().all(|eye| eye.gaze.as_ref().is_some_and(|gaze| cells.has(gaze.flag)));
        reading.eyes = (has_flags || seen != [false; 2]).then_some(seen);
        let fixation = cells.optional_number(self.fixation).unwrap_or_default();
        Ok(Row { time_s: time, reading, fixation, eye_fault, ..Row::default() })
    }
}

struct PointColumns {
    point: [usize; 2],
    flag: Option<usize>,
}

impl PointColumns {
    fn find(header: &Header, stem: &str, flag: &str) -> Option<Self> {
        Some(Self { point: header.point(stem)?, flag: header.column(flag) })
    }

    fn read(&self, cells: Cells) -> Result<Reading, String> {
        let [x, y] = self.point.map(|column| cells.number(column, COORDINATE_MAX.into()));
        let valid = match self.flag {
            Some(column) => cells.flag(column)?,
            // With no flag, a lost sample is a blank or the origin.
            None => cells.has(Some(self.point[0])) && (x != Ok(0.0) || y != Ok(0.0)),
        };
        let coordinate = |number: Result<f64, String>| match number {
            // Tools leave the point of a lost sample blank, or write NaN.
            Err(_) if !valid => Ok(0.0),
            number => number.map(|number| number as f32),
        };
        Ok(Reading { point: ScreenFraction { x: coordinate(x)?, y: coordinate(y)? }, valid, ..Reading::default() })
    }
}

struct EyeColumns {
    gaze: Option<PointColumns>,
    pupil_mm: Option<PupilColumns>,
    pupil_size: Option<PupilColumns>,
}

impl EyeColumns {
    /// Gazepoint names an eye by a letter, and a recording by a word.
    fn find(header: &Header, letter: char, word: &str) -> Self {
        let pupil = |size: String, flag: String, scale: f64| {
            Some(PupilColumns { size: header.column(&size)?, flag: header.column(&flag), scale })
        };
        Self {
            gaze: PointColumns::find(header, &format!("{letter}pog"), &format!("{letter}pogv")).or(PointColumns::find(
                header,
                word,
                &format!("{word}valid"),
            )),
            pupil_mm: pupil(format!("{letter}pmm"), format!("{letter}pmmv"), 1.0)
                .or(pupil(format!("{letter}pupild"), format!("{letter}pupilv"), 1e3))
                .or(pupil(format!("{word}pupilmm"), format!("{word}valid"), 1.0)),
            pupil_size: pupil(format!("{letter}pd"), format!("{letter}pv"), 1.0).or(pupil(
                format!("{word}pupilsize"),
                format!("{word}valid"),
                1.0,
            )),
        }
    }

    fn read(&self, cells: Cells) -> Result<Eye, String> {
        let gaze = self.gaze.as_ref().filter(|gaze| cells.has(Some(gaze.point[0])));
        let gaze = gaze.map(|gaze| gaze.read(cells)).transpose()?;
        let pupil = |columns: &Option<PupilColumns>| columns.as_ref().map_or(Ok(None), |columns| columns.read(cells));
        Ok(Eye {
            point: gaze.filter(|gaze| gaze.valid).map(|gaze| gaze.point),
            pupil_mm: pupil(&self.pupil_mm)?,
            pupil_size: pupil(&self.pupil_size)?,
        })
    }
}

struct PupilColumns {
    size: usize,
    flag: Option<usize>,
    /// Gazepoint gives one of its diameters in metres.
    scale: f64,
}

impl PupilColumns {
    fn read(&self, cells: Cells) -> Result<Option<f32>, String> {
        let Some(size) = cells.optional_number(Some(self.size))? else { return Ok(None) };
        let is_valid = self.flag.map_or(Ok(true), |column| cells.flag(column))?;
        Ok(measured_pupil(is_valid.then_some(size * self.scale)))
    }
}

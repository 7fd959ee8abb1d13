//! Tobii Pro Lab's data exports. The user picks the columns, every row repeats what is known of its recording, and
//! events and the mouse have rows among the samples.

use super::cells::Cells;
use super::header::Header;
use crate::file::row::{ROW_CUT_SHORT, Row, Screen, mean_point, measured_pupil, with_eyes};
use crate::file::spelling::key;
use crate::{Eye, ScreenFraction};

const TIMES: [&str; 3] = ["recordingtimestamp", "eyetrackertimestamp", "computertimestamp"];
/// Columns of the same names hold millimetres, and fractions of the stimulus. Those always state their unit.
const SCREEN_PIXELS: [&str; 3] = ["", "dacspx", "px"];
const SIDES: [&str; 2] = ["left", "right"];

const GLASSES: &str = "the gaze is from glasses, so it is in the picture of a camera on the head, not on a screen; \
                       only recordings of a screen-based tracker can be used";
const STUDIO: &str = "this is an export of Tobii Studio, which is not read; make a table of it with t_s, and with x and \
                      y in fractions of the screen";
const FIXATIONS: &str = "the export holds fixations, not samples; make a Data Export with the Gaze point columns";
const NO_GAZE: &str = "the export has no gaze in pixels of the screen; export again with the Gaze point columns";
const NO_SCREEN: &str = "the gaze is in pixels, and no columns give the screen's size; export again with Recording \
                         resolution width and height";

pub(super) struct Export {
    time: usize,
    /// Times are in milliseconds or microseconds, as the user chose, and only newer versions say which.
    pub(super) per_second: Option<f64>,
    resolution: [usize; 2],
    point: Option<[usize; 2]>,
    eyes: [EyeColumns; 2],
    kinds: KindColumns,
    /// The columns that name the participant and the recording.
    names: [Option<usize>; 2],
    last_names: Option<[String; 2]>,
}

impl Export {
    pub(super) fn find(header: &Header) -> Result<Option<Self>, String> {
        let tells_of_eyes =
            header.names().any(|name| ["gaze", "fixation", "eye"].iter().any(|it| name.starts_with(it)));
        let time = TIMES.into_iter().find_map(|name| header.column(name));
        let Some(time) = time.filter(|_| tells_of_eyes) else { return Ok(None) };
        let point = pixels(header, "gazepoint");
        let eyes = SIDES.map(|side| EyeColumns {
            point: pixels(header, &format!("gazepoint{side}")),
            validity: header.column(&format!("validity{side}")),
            pupil_mm: header.column(&format!("pupildiameter{side}")),
        });
        let resolution = header.column("recordingresolutionwidth").zip(header.column("recordingresolutionheight"));
        let has_gaze = point.is_some() || eyes.iter().any(|eye| eye.point.is_some());
        let is_from_glasses = header.column_in("gazepointx", &["mcspx"]).is_some()
            || ["gazepoint3dx", "gaze3dpositioncombinedx", "gyrox"].iter().any(|name| header.column(name).is_some());
        let cause = match resolution {
            _ if is_from_glasses => GLASSES,
            Some(resolution) if has_gaze => {
                return Ok(Some(Self {
                    time,
                    per_second: header.per_second(time),
                    resolution: resolution.into(),
                    point,
                    eyes,
                    kinds: KindColumns::find(header),
                    names: ["participantname", "recordingname"].map(|name| header.column(name)),
                    last_names: None,
                }));
            }
            _ if header.column_in("gazepointx", &["adcspx"]).is_some() => STUDIO,
            _ if has_gaze => NO_SCREEN,
            _ if header.column("gazepointx").is_none() && header.column("fixationpointx").is_some() => FIXATIONS,
            _ => NO_GAZE,
        };
        Err(cause.into())
    }

    pub(super) fn row(&mut self, cells: Cells) -> Result<Option<Row>, String> {
        cells.check_not_too_wide()?;
        let time = cells.whole_number(self.time, 1e18);
        if !self.is_sample(cells) {
            // A row that is damaged, or is the header of a further file, must not pass for an event.
            return if cells.has(Some(self.time)) { time.map(|_| None) } else { Ok(None) };
        }
        let time = time?;
        if self.eyes.iter().filter_map(|eye| eye.point).chain(self.point).any(|[_, y]| y >= cells.record.len()) {
            return Err(ROW_CUT_SHORT.into());
        }
        let size = [cells.whole_number(self.resolution[0], 1e6)?, cells.whole_number(self.resolution[1], 1e6)?];
        let screen = Screen::of_size(size).ok_or("the Recording resolution is not the size of a screen")?;
        let validities = [self.eyes[0].is_valid(cells)?, self.eyes[1].is_valid(cells)?];
        let eye = |side: usize| -> Result<Eye, String> {
            let columns = &self.eyes[side];
            let point = point(cells, columns.point, screen)?.filter(|_| validities[side] != Some(false));
            Ok(Eye { point, pupil_mm: measured_pupil(cells.optional_number(columns.pupil_mm)?), pupil_size: None })
        };
        let each_eye = [eye(0)?, eye(1)?];
        // Pro Lab can fill short losses in. Those points were not measured.
        let both = point(cells, self.point, screen)?.filter(|_| validities != [Some(false); 2]);
        let mut reading = with_eyes(if self.point.is_some() { both } else { mean_point(each_eye) }, each_eye);
        if self.eyes.iter().all(|eye| eye.point.is_none()) {
            reading.eyes = validities[0].zip(validities[1]).map(<[bool; 2]>::from);
        }
        let names = self.names.map(|column| column.map(|column| cells.text(column).into_owned()).unwrap_or_default());
        let starts_recording = self.last_names.as_ref().is_some_and(|last_names| *last_names != names);
        self.last_names = Some(names);
        Ok(Some(Row { time_s: time, reading, starts_recording, ..Row::default() }))
    }

    /// A lost sample has no point, so it is told from an event by whichever other columns were exported.
    fn is_sample(&self, cells: Cells) -> bool {
        let KindColumns { sensor, tracker_time, event, mouse } = self.kinds;
        if sensor.is_some_and(|column| key(&cells.text(column)) == "eyetracker") {
            return true;
        }
        if cells.has(event) || cells.has(mouse) {
            return false;
        }
        let of_samples = [tracker_time, self.eyes[0].validity, self.eyes[1].validity];
        let has_point = self.eyes.iter().filter_map(|eye| eye.point).chain(self.point).any(|[x, _]| cells.has(Some(x)));
        has_point
            || of_samples.into_iter().any(|column| cells.has(column))
            || (sensor.is_none() && of_samples == [None; 3])
    }
}

/// The columns that tell what kind of row it is.
#[derive(Clone, Copy)]
struct KindColumns {
    sensor: Option<usize>,
    tracker_time: Option<usize>,
    event: Option<usize>,
    mouse: Option<usize>,
}

impl KindColumns {
    fn find(header: &Header) -> Self {
        Self {
            sensor: header.column("sensor"),
            tracker_time: header.column("eyetrackertimestamp"),
            event: header.column("event"),
            mouse: header.column("mousepositionx"),
        }
    }
}

struct EyeColumns {
    point: Option<[usize; 2]>,
    validity: Option<usize>,
    pupil_mm: Option<usize>,
}

impl EyeColumns {
    fn is_valid(&self, cells: Cells) -> Result<Option<bool>, String> {
        let Some(column) = self.validity.filter(|_| cells.has(self.validity)) else { return Ok(None) };
        // Numbers will not do here: in Tobii's older codes 0 is the best.
        match key(&cells.text(column)).as_str() {
            "valid" => Ok(Some(true)),
            "invalid" => Ok(Some(false)),
            _ => Err(cells.error(column, "is neither Valid nor Invalid")),
        }
    }
}

fn pixels(header: &Header, stem: &str) -> Option<[usize; 2]> {
    let column = |axis: char| header.column_in(&format!("{stem}{axis}"), &SCREEN_PIXELS);
    Some([column('x')?, column('y')?])
}

fn point(cells: Cells, columns: Option<[usize; 2]>, screen: Screen) -> Result<Option<ScreenFraction>, String> {
    let Some([x, y]) = columns.filter(|&[x, y]| cells.has(Some(x)) || cells.has(Some(y))) else { return Ok(None) };
    screen.fraction([cells.whole_number(x, f64::MAX)?, cells.whole_number(y, f64::MAX)?]).map(Some)
}

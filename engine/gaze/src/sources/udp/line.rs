//! One line of the UDP format: a sample, or the sender's name.

use arrayvec::ArrayVec;

use crate::{DeviceName, Eye, Reading, ScreenFraction};

/// Real trackers stray a few screens at most, so a point beyond this is in pixels.
const FRACTION_MAX: f64 = 10.0;
/// A larger pupil is in a unit of the tracker's own.
const PUPIL_MAX_MM: f32 = 12.0;

const WRONG_FORM: &str = "What arrives by UDP is not gaze. Each line must be t_s,x,y, as in 12.5,0.25,0.75.";
const IN_PIXELS: &str = "The points that arrive by UDP look like pixels. Send fractions of the screen, from 0 to 1.";

#[derive(Debug, PartialEq)]
pub(crate) enum Line {
    Sample(Reading),
    Name(DeviceName),
}

/// The error says to the user what is wrong with the line.
pub(crate) fn parse(line: &[u8]) -> Result<Line, &'static str> {
    let line = str::from_utf8(line).map_err(|_| WRONG_FORM)?.trim();
    if let Some(name) = line.strip_prefix("name,") {
        return Ok(Line::Name(DeviceName::new([name])));
    }
    let mut fields = ArrayVec::<_, 9>::new();
    for field in line.split(',') {
        fields.try_push(number(field)?).map_err(|_| WRONG_FORM)?;
    }
    let (time_s, reading) = match fields[..] {
        [time_s, x, y] => (time_s, Reading::new(point(x, y)?)),
        [time_s, x, y, left_x, left_y, left_mm, right_x, right_y, right_mm] => {
            let mut reading = Reading::of_eyes([eye(left_x, left_y, left_mm)?, eye(right_x, right_y, right_mm)?]);
            if let Some(point) = point(x, y)? {
                reading.point = point;
                reading.valid = true;
            }
            (time_s, reading)
        }
        _ => return Err(WRONG_FORM),
    };
    Ok(Line::Sample(Reading { tracker_s: time_s, ..reading }))
}

/// A blank and NaN are a missing value.
fn number(field: &str) -> Result<Option<f64>, &'static str> {
    match field.trim() {
        "" => Ok(None),
        field => match field.parse::<f64>() {
            Ok(number) if number.is_nan() => Ok(None),
            Ok(number) if number.abs() < 1e18 => Ok(Some(number)),
            _ => Err(WRONG_FORM),
        },
    }
}

fn point(x: Option<f64>, y: Option<f64>) -> Result<Option<ScreenFraction>, &'static str> {
    // Many SDKs give the origin for a lost eye.
    match x.zip(y).filter(|&point| point != (0.0, 0.0)) {
        Some((x, y)) if x.abs().max(y.abs()) > FRACTION_MAX => Err(IN_PIXELS),
        point => Ok(point.map(|(x, y)| ScreenFraction { x: x as f32, y: y as f32 })),
    }
}

fn eye(x: Option<f64>, y: Option<f64>, pupil: Option<f64>) -> Result<Eye, &'static str> {
    let pupil = pupil.map(|size| size as f32).filter(|&size| size > 0.0);
    let pupil_mm = pupil.filter(|&size| size <= PUPIL_MAX_MM);
    Ok(Eye { point: point(x, y)?, pupil_mm, pupil_size: pupil.filter(|_| pupil_mm.is_none()) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn reading(line: &str) -> Reading {
        match parse(line.as_bytes()) {
            Ok(Line::Sample(reading)) => reading,
            other => panic!("{line}: {other:?}"),
        }
    }

    #[test]
    fn a_blank_or_nan_is_a_missing_time_or_a_lost_eye() {
        assert_eq!(reading(" , 0.25, -0.5\r"), Reading::new(Some(ScreenFraction { x: 0.25, y: -0.5 })));
        for line in ["7,,", "7,nan,NaN", "7,0.5,-nan", "7,0,0"] {
            assert_eq!(reading(line), Reading { tracker_s: Some(7.0), ..Reading::new(None) });
        }
    }

    #[test]
    fn with_no_point_of_its_own_a_line_has_the_mean_of_its_eyes() {
        let both = reading("1,,,0.25,0.5,3.5,0.75,0.5,0");
        assert_eq!((both.point.x, both.each_eye.map(|eye| eye.pupil_mm)), (0.5, [Some(3.5), None]));
        let left = reading("1,,,0.25,0.5,1200,0,0,0");
        assert_eq!((left.point.x, left.each_eye[0].pupil_size, left.each_eye[0].pupil_mm), (0.25, Some(1200.0), None));
        let one = reading("1,0.125,0.5,nan,nan,nan,0.75,0.5,4");
        assert_eq!((one.point.x, one.eyes), (0.125, Some([false, true])));
    }

    #[test]
    fn a_wrong_line_is_told_its_fault() {
        for line in ["0.5,0.5", "1;0,5;0,5", "1,0,5,0,5", "1,inf,0", "t,x,y", "1,2,3,4,5,6,7,8,9,10"] {
            assert_eq!(parse(line.as_bytes()), Err(WRONG_FORM), "{line}");
        }
        assert_eq!(parse(b"1,960,540"), Err(IN_PIXELS));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_sample_comes_back_as_it_was_printed(time_s in -1e12..1e12, x in -9.0..9.0_f32, y in -9.0..9.0_f32) {
            let sent = Reading { tracker_s: Some(time_s), ..Reading::new(Some(ScreenFraction { x, y })) };
            prop_assert_eq!(reading(&format!("{time_s:e},{},{}", f64::from(x), f64::from(y))), sent);
        }

        #[test]
        fn whatever_is_accepted_is_finite(fields in prop::collection::vec(any::<f64>(), 3..=9)) {
            let line: Vec<_> = fields.iter().map(f64::to_string).collect();
            if let Ok(Line::Sample(reading)) = parse(line.join(",").as_bytes()) {
                let pupils = reading.each_eye.iter().filter_map(|eye| eye.pupil_mm);
                prop_assert!(pupils.chain([reading.point.x, reading.point.y]).all(f32::is_finite));
            }
        }
    }
}

//! Streams as their connectors describe them, decoded with no network.

use proptest::prelude::*;
use zr_gaze::Reading;

use crate::channel::Channel;
use crate::decoder::Decoder;
use crate::layout::Layout;
use crate::search::{Names, answers_to, unique};
use crate::{ChannelName, Mapping, Origin, Unit};

const NAN: f64 = f64::NAN;
const MONITOR_PX: [f32; 2] = [2000.0, 1000.0];

/// Each channel is `label/type/unit/eye/coordinate_system`.
const TOBII_PRO: &str = "left_x/screenx/screencoords/left left_y/screeny/screencoords/left left_pupil/pupilsize//left \
    right_x/screenx/screencoords/right right_y/screeny/screencoords/right right_pupil/pupilsize//right";
const EYELINK: &str = "leftEyeX leftEyeY rightEyeX rightEyeY leftPupilArea rightPupilArea pixelsPerDegreeX \
    pixelsPerDegreeY eyelink_timestamp LSL_timestamp";
const PUPIL_CORE: &str = "confidence/confidence/normalized/both norm_pos_x/screenx/normalized/both/world \
    norm_pos_y/screeny/normalized/both/world gaze_point_3d_x/directionx/mm/both/world";

fn layout(description: &str, mapping: &Mapping) -> Result<Layout, String> {
    let channel = |text: &str| {
        let mut parts = text.split('/').map(str::to_owned);
        let [label, kind, unit, eye, coordinate_system] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Channel { label, kind, unit, eye, coordinate_system }
    };
    Layout::new(&description.split_whitespace().map(channel).collect::<Vec<_>>(), mapping)
}

fn decode_with(description: &str, mapping: &Mapping, values: &[f64]) -> Reading {
    Decoder::new(layout(description, mapping).unwrap()).decode(1.0, values, MONITOR_PX).unwrap()
}

fn decode(description: &str, values: &[f64]) -> Reading {
    decode_with(description, &Mapping::default(), values)
}

fn point(reading: Reading) -> Option<[f32; 2]> {
    reading.valid.then_some([reading.point.x, reading.point.y])
}

fn label(text: &str) -> Option<ChannelName> {
    Some(ChannelName::Label(text.into()))
}

#[test]
fn tobii_pro_gives_the_mean_of_the_eyes_that_it_sees_and_pupils_in_millimetres() {
    let both = decode(TOBII_PRO, &[0.25, 0.5, 3.5, 0.75, 0.25, 4.0]);
    assert_eq!((point(both), both.each_eye.map(|eye| eye.pupil_mm)), (Some([0.5, 0.375]), [Some(3.5), Some(4.0)]));
    let one = decode(TOBII_PRO, &[NAN, NAN, NAN, 0.75, 0.25, 4.0]);
    assert_eq!((point(one), one.eyes, one.each_eye[0].pupil_mm), (Some([0.75, 0.25]), Some([false, true]), None));
    assert_eq!(point(decode(TOBII_PRO, &[NAN; 6])), None);
}

#[test]
fn eyelink_is_in_pixels_and_marks_a_lost_eye_in_several_ways() {
    for lost in [0.0, -1.0, -32768.0, 1e8] {
        let one = decode(EYELINK, &[lost, lost, 500.0, 750.0, 0.0, 1200.0, 35.0, 35.0, 9.0, 1.0]);
        assert_eq!((point(one), one.each_eye.map(|eye| eye.pupil_size)), (Some([0.25, 0.75]), [None, Some(1200.0)]));
        assert_eq!(point(decode(EYELINK, &[lost, lost, lost, lost, 0.0, 0.0, 35.0, 35.0, 9.0, 1.0])), None);
    }
}

#[test]
fn one_point_is_found_under_the_labels_that_people_give_it() {
    for description in [
        "x/screen/normalized y/screen/normalized",
        "GazeX GazeY",
        "gaze_pos_x gaze_pos_y",
        "a/screenx b/screeny",
        "LeftX LeftY",
        "/ /",
    ] {
        assert_eq!(point(decode(description, &[0.25, 0.75])), Some([0.25, 0.75]), "{description}");
    }
    let among_others = "pupil_x pupil_y x/positionx/mm y/positiony/mm x//pixels y//pixels confidence";
    assert_eq!(point(decode(among_others, &[9.0, 9.0, 9.0, 9.0, 2.0, 1.0, 0.9])), Some([0.001, 0.001]));
    assert_eq!(point(decode(among_others, &[9.0, 9.0, 9.0, 9.0, 2.0, 1.0, 0.1])), None);
}

#[test]
fn a_stream_that_cannot_be_laid_on_the_screen_is_refused_with_its_reason() {
    let reason = |description| layout(description, &Mapping::default()).unwrap_err();
    for worn in [PUPIL_CORE, "x/screenx/pixels/both/world y/screeny/pixels/both/world", "norm_pos_x norm_pos_y"] {
        assert!(reason(worn).contains("camera on the head"), "{worn}");
    }
    assert!(reason("x//dva y//dva").contains(r#"in "dva""#) && reason("x//percent y//percent").contains("its unit"));
    assert!(reason("a b c").contains(r#"it has "a", "b", "c""#) && reason("/ / /").contains("[gaze.lsl]"));
}

#[test]
fn a_mapping_names_channels_and_says_what_their_numbers_mean() {
    let named = Mapping { x: label("B"), y: Some(ChannelName::Number(3)), ..Mapping::default() };
    let with = |mapping: Mapping, x, y| point(decode_with("x b y", &mapping, &[0.0, x, y]));
    assert_eq!(with(Mapping { origin: Some(Origin::BottomLeft), ..named.clone() }, 0.25, 0.25), Some([0.25, 0.75]));
    let centred = Mapping { origin: Some(Origin::Centre), unit: Some(Unit::Pixels), screen_px: Some([8, 4]), ..named };
    assert_eq!(with(centred.clone(), -2.0, 1.0), Some([0.25, 0.25]));
    assert!(layout("x b", &centred).unwrap_err().contains("no channel 3"));
    assert_eq!(Mapping { x: None, ..centred }.fault(), Some(("y", "needs x beside it".into())));
}

#[test]
fn one_wild_point_does_not_change_a_unit_that_was_judged_from_the_values() {
    for (usual, wild, expected) in [(0.5, 40.0, 0.5), (500.0, 1.0, 0.25)] {
        let mut decoder = Decoder::new(layout("x y", &Mapping::default()).unwrap());
        let xs = [usual, usual, wild, usual].into_iter().zip(1..);
        let readings = xs.filter_map(|(x, stamp_s)| decoder.decode(stamp_s.into(), &[x, 0.5], MONITOR_PX));
        assert_eq!(readings.last().unwrap().point.x, expected);
    }
}

#[test]
fn a_polled_sample_counts_once_but_a_still_eye_goes_on_counting() {
    let passed = |device_times_ms: [f64; 5]| {
        let mut decoder = Decoder::new(layout(EYELINK, &Mapping::default()).unwrap());
        let samples = device_times_ms.into_iter().zip([1.0, 2.0, 3.0, 4.0, 4.0]);
        let values = |time_ms, stamp_s| [9.0, 9.0, 0.0, 0.0, 1.0, 0.0, 35.0, 35.0, time_ms, stamp_s];
        samples.filter_map(|(ms, stamp_s)| decoder.decode(stamp_s, &values(ms, stamp_s), MONITOR_PX)).count()
    };
    assert_eq!([passed([2.0, 4.0, 4.0, 6.0, 6.0]), passed([0.0; 5])], [3, 4]);
}

#[test]
fn a_chunk_of_lost_samples_with_one_stamp_is_no_repeat() {
    let mut decoder = Decoder::new(layout(TOBII_PRO, &Mapping::default()).unwrap());
    assert_eq!((0..10).filter_map(|_| decoder.decode(1.0, &[NAN; 6], MONITOR_PX)).count(), 10);
}

#[test]
fn an_eye_whose_mapped_flag_is_down_is_left_out_of_the_mean() {
    let mapping = Mapping { right_confidence: label("ok"), ..Mapping::default() };
    let reading = decode_with("left_x left_y right_x right_y ok", &mapping, &[0.25, 0.5, 0.75, 0.5, 0.0]);
    assert_eq!(point(reading), Some([0.25, 0.5]));
}

#[test]
fn a_stream_is_offered_by_the_shortest_name_that_is_its_own() {
    let all = [["Tobii", "Tobii@a", "1"], ["Tobii", "Tobii@b", "2"], ["Tobii", "Tobii@b", "3"], ["Eye", "Eye@b", ""]];
    let all = all.map(|names| Names(names.map(String::from)));
    assert_eq!(all.each_ref().map(|own| unique(own, &all)), ["Tobii@a", "2", "3", "Eye"]);
    assert_eq!(all.each_ref().map(|names| answers_to(names, " tobii@B")), [false, true, true, false]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_values_give_finite_points_and_pupils(values in prop::collection::vec(prop::num::f64::ANY, 10)) {
        for reading in [decode(EYELINK, &values), decode(TOBII_PRO, &values)] {
            let points = reading.each_eye.iter().filter_map(|eye| eye.point).chain([reading.point]);
            let pupils = reading.each_eye.iter().filter_map(|eye| eye.pupil_mm.or(eye.pupil_size));
            prop_assert!(points.flat_map(|point| [point.x, point.y]).chain(pupils).all(f32::is_finite));
        }
    }

    #[test]
    fn the_order_of_the_channels_does_not_matter(order in Just([0, 1, 2, 3, 4, 5]).prop_shuffle()) {
        let channels: Vec<_> = TOBII_PRO.split_whitespace().collect();
        let values = [0.25, 0.5, 3.5, 0.75, 0.25, 4.0];
        let shuffled = decode(&order.map(|index| channels[index]).join(" "), &order.map(|index| values[index]));
        prop_assert_eq!(shuffled, decode(TOBII_PRO, &values));
    }
}

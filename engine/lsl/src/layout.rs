//! Which of a stream's channels hold the gaze, from their descriptions and the user's mapping.

use crate::channel::{Channel, Quantity, Side};
use crate::{ChannelName, Mapping, Origin, Unit};

/// Pupil Labs' advice for its own confidence. It also parts the 0 and 1 of a flag.
const CONFIDENCE_MIN: f64 = 0.6;
const LABELS_SHOWN: usize = 12;
const WHERE_TO_MAP: &str = "under [gaze.lsl] in settings.toml, or under [settings.gaze.lsl] in a study file";

/// The indexes of the channels that tell of one eye, or of both together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EyeChannels {
    pub(crate) point: Option<[usize; 2]>,
    pub(crate) pupil: Option<usize>,
    pub(crate) pupil_is_in_mm: bool,
    pub(crate) confidence: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) both: EyeChannels,
    /// The left and the right eye.
    pub(crate) eyes: [EyeChannels; 2],
    pub(crate) device_time: Option<usize>,
    pub(crate) confidence_min: f64,
    /// Absent if only the values can tell.
    pub(crate) unit: Option<Unit>,
    pub(crate) origin: Origin,
    pub(crate) screen_px: Option<[f32; 2]>,
}

impl Layout {
    /// The error gives the reason and the cure, and follows "The stream cannot be used: ".
    pub(crate) fn new(channels: &[Channel], mapping: &Mapping) -> Result<Self, String> {
        let mut sides = [Side::Both, Side::Left, Side::Right].map(|side| described(channels, side));
        let named = |name: &Option<ChannelName>| name.as_ref().map(|name| index_of(name, channels)).transpose();
        if mapping.names_a_point() {
            for (side, [(_, x), (_, y)]) in sides.iter_mut().zip(mapping.points()) {
                side.point = named(x)?.zip(named(y)?).map(Into::into);
            }
        }
        let [mut both, mut left, mut right] = sides;
        both.confidence = named(&mapping.confidence)?.or(both.confidence);
        left.confidence = named(&mapping.left_confidence)?.or(left.confidence);
        right.confidence = named(&mapping.right_confidence)?.or(right.confidence);
        for (eye, name) in [(&mut left, &mapping.left_pupil), (&mut right, &mapping.right_pupil)] {
            // A pupil that is of no stated eye is kept as that of each.
            eye.pupil = named(name)?.or(eye.pupil).or(both.pupil);
            eye.pupil_is_in_mm = eye.pupil.is_some_and(|index| channels[index].is_in_mm());
        }

        let Some([x, _]) = both.point.or(left.point).or(right.point) else {
            let labels = labels(channels);
            return Err(format!(
                "none of its channels is a point on the screen ({labels}). Name x and y {WHERE_TO_MAP}"
            ));
        };
        if channels[x].is_of_head_camera() && !mapping.names_a_point() {
            return Err(
                "its gaze is in the coordinates of a camera on the head, not of a screen, so it moves whenever \
                the head does. Send gaze that is mapped onto the screen, as by Pupil's surface tracking"
                    .into(),
            );
        }
        let unit = match mapping.unit {
            None => channels[x].screen_unit().map_err(|unit| {
                format!("its gaze is in {unit:.40?}. Send pixels or fractions of the screen, or if it is one of those, give its unit {WHERE_TO_MAP}")
            })?,
            stated => stated,
        };
        Ok(Self {
            both,
            eyes: [left, right],
            device_time: channels.iter().position(|channel| channel.quantity() == Some(Quantity::DeviceTime)),
            confidence_min: mapping.confidence_min.unwrap_or(CONFIDENCE_MIN),
            unit,
            origin: mapping.origin.unwrap_or_default(),
            screen_px: mapping.screen_px.map(|size| size.map(|side| side as f32)),
        })
    }
}

fn described(channels: &[Channel], side: Side) -> EyeChannels {
    let find = |quantity| {
        let candidates = (0..).zip(channels).filter(|(_, it)| it.quantity() == Some(quantity) && it.side() == side);
        // A stream may give a point both in the head camera's picture and on the screen, and a pupil in two units.
        let best = candidates.min_by_key(|(_, it)| match quantity {
            Quantity::Pupil => !it.is_in_mm(),
            _ => it.is_of_head_camera() || it.screen_unit().is_err(),
        });
        best.map(|(index, _)| index)
    };
    let point = find(Quantity::X).zip(find(Quantity::Y)).map(Into::into);
    EyeChannels {
        point: point.or((side == Side::Both && is_bare_pair(channels)).then_some([0, 1])),
        pupil: find(Quantity::Pupil),
        pupil_is_in_mm: false,
        confidence: find(Quantity::Confidence),
    }
}

/// Two channels with no description can only be x and y.
fn is_bare_pair(channels: &[Channel]) -> bool {
    channels.len() == 2 && channels.iter().all(|channel| channel.label.is_empty() && channel.kind.is_empty())
}

fn index_of(name: &ChannelName, channels: &[Channel]) -> Result<usize, String> {
    let index = match name {
        ChannelName::Number(number) => number.checked_sub(1).filter(|&index| index < channels.len()),
        ChannelName::Label(label) => {
            channels.iter().position(|it| it.label.to_lowercase() == label.trim().to_lowercase())
        }
    };
    index.ok_or_else(|| format!("it has no channel {name} ({}). Correct that {WHERE_TO_MAP}", labels(channels)))
}

fn labels(channels: &[Channel]) -> String {
    if channels.iter().all(|channel| channel.label.is_empty()) {
        return format!("it has {}, with no labels", channels.len());
    }
    let shown: Vec<_> = channels.iter().take(LABELS_SHOWN).map(|channel| format!("{:.40?}", channel.label)).collect();
    format!("it has {}{}", shown.join(", "), if channels.len() > LABELS_SHOWN { ", ..." } else { "" })
}
